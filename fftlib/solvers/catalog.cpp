#include "solvers/catalog.hpp"

namespace clproof::fft {
namespace {

template <class Kind>
Solver solver(std::string_view name, Candidates (*list)(const Target&, const Kind&)) {
  return {name, [list](const Target& target, const Task& task) {
            const Kind* own = std::get_if<Kind>(&task);
            return own != nullptr ? list(target, *own) : Candidates{};
          }};
}

}  // namespace

const std::vector<Solver>& all_solvers() {
  static const std::vector<Solver> kSolvers{
      solver("axes", list_axes),
      solver("planes", list_planes),
      solver("volumes", list_volumes),
      solver("then_transpose", list_then_transpose),
      solver("chained", list_chained),
      solver("copy", list_copy),
      solver("direct", list_direct),
      solver("folded", list_folded),
      solver("rader", list_rader),
      solver("bluestein", list_bluestein),
      solver("nested", list_nested),
      solver("split", list_split),
      solver("long_bluestein", list_long_bluestein),
      solver("in_place", list_in_place),
      solver("jobs_apart", list_jobs_apart),
      solver("plane", list_plane),
      solver("real_even", list_real_even),
      solver("real_odd", list_real_odd),
      solver("real_pairs", list_real_pairs),
      solver("real_split", list_real_split),
      solver("real_plane", list_real_plane),
      solver("box", list_box),
      solver("sheets", list_sheets),
      solver("filter", list_filter),
      solver("real_filter", list_real_filter),
      solver("as_complex", list_as_complex),
      solver("split_filter", list_split_filter),
      solver("filter_apart", list_filter_apart),
      solver("extension", list_extension),
      solver("quartets", list_quartets),
      solver("makhoul", list_makhoul),
      solver("dct4_halved", list_dct4_halved),
      solver("dct4_whole", list_dct4_whole),
      solver("blocks", list_blocks),
      solver("transpose", list_transpose),
      solver("permute", list_permute),
      solver("unmoved", list_unmoved),
      solver("small", list_small),
      solver("tiled", list_tiled),
      solver("square", list_square),
      solver("squares", list_squares),
      solver("via_scratch", list_via_scratch),
      solver("general", list_general),
      solver("slabs", list_slabs),
      solver("segments", list_segments),
      solver("short_segments", list_short_segments),
  };
  return kSolvers;
}

}  // namespace clproof::fft
