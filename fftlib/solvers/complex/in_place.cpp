#include "numbers/factors.hpp"
#include "solvers/catalog.hpp"
#include "solvers/complex/sublines.hpp"

// A long line without scratch, as a block of A x M x B points with B the fastest. Each axis is transformed
// where it lies, with twiddles in between. That leaves the result's digits reversed, which a transpose of
// the outer two axes mends. Either they are equally long, or M is 1.
namespace clproof::fft {
namespace {

// The transforms along one axis of the block.
struct Digit {
  std::size_t length;
  std::size_t stride;
  Part part;
};

void add_digit(Builder& builder, const Lines& lines, const Digit& digit, const Load& load,
               const Storage& storage) {
  const Sublines sublines{lines.input_interleave, lines.length / digit.length};
  const std::size_t stride = digit.stride;
  const PointMap to_line = [=, length = digit.length](const Point& point) {
    const Index part = sublines.part(point.line);
    const Index faster = part % stride;
    return Point{sublines.whole(point.line), faster + (point.index + part / stride * length) * stride};
  };
  const Storage here = reindexed(storage, to_line);
  const CrossTwiddles twiddles = cross_twiddles(builder.target(), stride, digit.length, lines.direction);
  const ValueMap twiddled = [=](Kernel& kernel, const Point& point, const Complex& value) {
    return stride == 1 ? value : value * twiddles(kernel, sublines.part(point.line) % stride, point.index);
  };
  digit.part->build(builder, {{reindexed(load, to_line)}, {before(twiddled, here.store)}, here});
}

struct Block {
  Lines lines;
  std::size_t slow;
  std::size_t middle;
  std::size_t fast;
};

void build(const Block& block, const std::vector<Digit>& digits, const Part& reversal, Builder& builder,
           const Ends& ends) {
  const Storage& storage = ends.workspace.value();
  for (const Digit& digit : digits)
    add_digit(builder, block.lines, digit, &digit == &digits.front() ? ends.input.load : storage.load,
              storage);
  const PointMap to_line = [=](const Point& point) {
    if (block.middle == 1) return point;
    const Index row = point.index / block.fast;
    const Index column = point.index % block.fast;
    return Point{point.line / block.middle,
                 (row * block.middle + point.line % block.middle) * block.fast + column};
  };
  reversal->build(
      builder, {.output = {reindexed(ends.output.store, to_line)}, .workspace = reindexed(storage, to_line)});
}

std::optional<Solution> solve(const Block& block, Choice& choice) {
  const Lines& lines = block.lines;
  std::vector<Digit> digits;
  double cost = 0;
  std::size_t stride = lines.length;
  for (const std::size_t length : {block.slow, block.middle, block.fast}) {
    if (length == 1) continue;
    stride /= length;
    const std::size_t interleave = lines.input_interleave * stride;
    const Part part =
        choice.part(ComplexTask{.lines = {length, lines.count * (lines.length / length), lines.precision,
                                          lines.direction, interleave, interleave},
                                .workspace = Workspace::kInput,
                                .avoids_scratch = true});
    if (!part) return std::nullopt;
    digits.push_back({length, stride, part});
    cost += part->cost;
  }
  // An oblong transpose takes long to plan, and two passes unless it is small.
  const bool is_large_oblong =
      block.slow != block.fast && lines.length > longest_line(choice.target(), lines.precision);
  if (choice.is_beaten_at(cost + (is_large_oblong ? 2 : 1) * copy_cost(lines))) return std::nullopt;
  const Part reversal = choice.part(TransposeTask{
      .matrices = {block.slow, block.fast, lines.count * block.middle, scalar_of(lines.precision)},
      .spare_bytes = choice.target().transpose_bytes(lines.bytes()),
      .has_stages = true});
  if (!reversal) return std::nullopt;
  return Solution{cost + reversal->cost, std::bind_front(build, block, digits, reversal)};
}

}  // namespace

Candidates list_in_place(const Target& target, const ComplexTask& task) {
  const std::size_t n = task.lines.length;
  if (!task.avoids_scratch || n < kShortestSplit) return {};
  const std::size_t longest = longest_line(target, task.lines.precision);
  Candidates candidates;
  const auto add = [&](std::size_t slow, std::size_t fast, int fallback) {
    candidates.push_back({std::bind_front(solve, Block{task.lines, slow, n / slow / fast, fast}),
                          {{"slow", std::to_string(slow)}, {"fast", std::to_string(fast)}},
                          fallback});
  };
  for (const std::size_t side : divisors(n)) {
    if (side >= 8 && side <= longest && n / side % side == 0) add(side, side, 0);
  }
  // A fast axis that is too long for one kernel needs a transpose of its own.
  for (const std::size_t side : pass_lengths(n, longest)) {
    if (side != n / side || side < 8) add(side, n / side, n / side <= longest ? 0 : 1);
  }
  return candidates;
}

}  // namespace clproof::fft
