#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "codegen/kernel.hpp"

// Tables, and roots of unity in kernels.
namespace clproof::fft {

// `count` values, each rounded to the precision.
Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<std::vector<HostComplex>()> values);
Table complex_table(const std::string& key, Precision precision, std::size_t count,
                    std::function<HostComplex(std::size_t)> value_at);

// Gives a stretch of the values, from an index on. The host holds about 8 MiB of such a table at a time.
using TableFill = std::function<void(std::size_t, std::span<HostComplex>)>;
Table complex_table(const std::string& key, Precision precision, std::size_t count, TableFill fill);

// For a fill that is costly to make, or that needs stretches of a certain length.
Table complex_table(const std::string& key, Precision precision, std::size_t count, std::size_t stretch,
                    std::function<TableFill()> make_fill);

// For Kernel::look_up.
Table index_table(const std::string& key, std::size_t count,
                  std::function<std::vector<std::uint32_t>()> values);

// unit_root(k, n, direction) in a kernel, for k below `count`, or below n where that is 0. Long ranges take
// two tables of about sqrt(count) entries.
Complex twiddle(Kernel& kernel, const Index& k, std::uint64_t n, Direction direction,
                std::uint64_t count = 0);

// The twiddle unit_root(line * index, n) between two passes, for a `line` below `lines` that differs little
// between neighbouring work-items, and an `index` below `length`. The tables take at most about
// `table_bytes`, besides those of twiddle().
struct CrossTwiddles {
  std::uint64_t n;
  std::size_t lines;
  std::size_t length;
  Direction direction;
  std::size_t table_bytes;

  Complex operator()(Kernel& kernel, const Index& line, const Index& index) const;
};

// Tables hold forward roots, and serve both directions.
inline Complex directed(const Complex& forward_root, Direction direction) {
  return direction == Direction::kForward ? forward_root : conj(forward_root);
}

}  // namespace clproof::fft
