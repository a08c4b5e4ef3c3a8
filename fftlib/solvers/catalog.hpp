#pragma once

#include "solvers/solver.hpp"

// Every solver. One that does not apply to a task lists nothing.
namespace clproof::fft {

struct Solver {
  std::string_view name;  // in a Decision
  std::function<Candidates(const Target&, const Task&)> list;
};

// Of candidates that cost the same, the earlier wins.
const std::vector<Solver>& all_solvers();

// rank/
Candidates list_axes(const Target& target, const WholeTask& task);
Candidates list_planes(const Target& target, const WholeTask& task);
Candidates list_volumes(const Target& target, const WholeTask& task);
Candidates list_then_transpose(const Target& target, const WholeTask& task);
Candidates list_chained(const Target& target, const WholeTask& task);
Candidates list_copy(const Target& target, const CopyTask& task);

// complex/
Candidates list_direct(const Target& target, const ComplexTask& task);
Candidates list_folded(const Target& target, const ComplexTask& task);
Candidates list_rader(const Target& target, const ComplexTask& task);
Candidates list_bluestein(const Target& target, const ComplexTask& task);
Candidates list_nested(const Target& target, const ComplexTask& task);
Candidates list_split(const Target& target, const ComplexTask& task);
Candidates list_long_bluestein(const Target& target, const ComplexTask& task);
Candidates list_in_place(const Target& target, const ComplexTask& task);
Candidates list_jobs_apart(const Target& target, const ComplexTask& task);
Candidates list_plane(const Target& target, const PlaneTask& task);
Candidates list_sheets(const Target& target, const PlaneTask& task);
Candidates list_box(const Target& target, const PlaneTask& task);

// real/
Candidates list_real_even(const Target& target, const RealTask& task);
Candidates list_real_odd(const Target& target, const RealTask& task);
Candidates list_real_pairs(const Target& target, const RealTask& task);
Candidates list_real_split(const Target& target, const RealTask& task);
Candidates list_real_plane(const Target& target, const PlaneTask& task);

// convolution/
Candidates list_filter(const Target& target, const FilterTask& task);
Candidates list_real_filter(const Target& target, const FilterTask& task);
Candidates list_as_complex(const Target& target, const FilterTask& task);
Candidates list_split_filter(const Target& target, const FilterTask& task);
Candidates list_filter_apart(const Target& target, const FilterTask& task);

// dct/
Candidates list_extension(const Target& target, const CosineTask& task);
Candidates list_quartets(const Target& target, const CosineTask& task);
Candidates list_makhoul(const Target& target, const CosineTask& task);
Candidates list_dct4_halved(const Target& target, const CosineTask& task);
Candidates list_dct4_whole(const Target& target, const CosineTask& task);
Candidates list_blocks(const Target& target, const WholeTask& task);

// transpose/
Candidates list_transpose(const Target& target, const WholeTask& task);
Candidates list_permute(const Target& target, const WholeTask& task);
Candidates list_unmoved(const Target& target, const TransposeTask& task);
Candidates list_small(const Target& target, const TransposeTask& task);
Candidates list_tiled(const Target& target, const TransposeTask& task);
Candidates list_square(const Target& target, const TransposeTask& task);
Candidates list_squares(const Target& target, const TransposeTask& task);
Candidates list_via_scratch(const Target& target, const TransposeTask& task);
Candidates list_general(const Target& target, const TransposeTask& task);
Candidates list_slabs(const Target& target, const TransposeTask& task);
Candidates list_segments(const Target& target, const TransposeTask& task);
Candidates list_short_segments(const Target& target, const TransposeTask& task);

}  // namespace clproof::fft
