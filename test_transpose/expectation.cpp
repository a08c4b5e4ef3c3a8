#include "expectation.hpp"

#include <fmt/core.h>

#include <bit>
#include <complex>
#include <cstring>
#include <numbers>
#include <type_traits>

#include "callbacks.hpp"
#include "cases/guarded_buffer.hpp"
#include "text/units.hpp"
#include "transform_checks/transform_rule.hpp"

namespace clproof::transpose_checks {
namespace {

// Each input value is a function of its place, so the host needs no transpose of its own to be wrong about.
template <class Real>
class Expectation {
 public:
  using Word = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  using Wider = std::conditional_t<sizeof(Real) == 4, double, long double>;

  Expectation(const Rearrangement& rearrangement, std::uint64_t seed)
      : task_(rearrangement),
        seed_(seed),
        parts_(task_.format == fft::Format::kReal ? 1 : 2),
        is_planar_(task_.planes() == 2),
        computes_(task_.twiddle || task_.has_pre || task_.has_post) {}

  Planes input() const {
    Planes planes(task_.planes());
    for (auto& plane : planes) plane.resize(task_.input.size() * task_.element_bytes());
    for (std::size_t element = 0, size = task_.input.size(); element < size; ++element) {
      for (std::size_t part = 0; part < parts_; ++part) {
        const Word word = input_word(element, part);
        std::memcpy(place(planes, element, part), &word, sizeof word);
      }
    }
    return planes;
  }

  void judge_bits(Findings& findings, const Planes& output) const {
    for_each_move([&](std::size_t from, std::size_t to) {
      for (std::size_t part = 0; part < parts_; ++part) {
        Word expected = input_word(from, part);
        if (computes_) expected = std::bit_cast<Word>(std::bit_cast<Real>(expected) * weight(from, to));
        const Word actual = word_at(output, to, part);
        if (actual != expected) add_mismatch(findings, from, to, expected, actual);
      }
    });
    findings.compared += task_.input.size() * parts_;
  }

  void judge_products(Findings& findings, const Planes& output, const ocl::DeviceFacts& facts) const {
    const std::size_t columns = task_.input.counts[0];
    const std::size_t size = columns * task_.input.counts[1];
    const Wider turn = (task_.twiddle == fft::Direction::kForward ? -2 : 2) * std::numbers::pi_v<Wider>;
    std::vector<Real> actual;
    std::vector<Wider> reference;
    for_each_move([&](std::size_t from, std::size_t to) {
      const std::complex<Wider> value(std::bit_cast<Real>(input_word(from, 0)),
                                      std::bit_cast<Real>(input_word(from, 1)));
      const std::size_t exponent = from % size / columns * (from % columns);
      const auto product =
          value * std::polar<Wider>(1, turn * static_cast<Wider>(exponent) / static_cast<Wider>(size));
      reference.insert(reference.end(), {product.real(), product.imag()});
      for (std::size_t part = 0; part < 2; ++part)
        actual.push_back(std::bit_cast<Real>(word_at(output, to, part)) / weight(from, to));
    });
    judge_transform<Real, Wider>(
        findings, {.lengths = {1}, .rounds_toward_zero = rounds_toward_zero<Real>(facts)}, actual, reference,
        [&](std::size_t index) { return task_.output.locate(index); });
  }

 private:
  Word input_word(std::size_t element, std::size_t part) const {
    // Each step can be undone, so words repeat only once there are more places than words.
    const std::uint64_t number = element * parts_ + part;
    auto word = static_cast<Word>(number + (number >> 32 << 16) * (sizeof(Word) == 4 ? 1 : 0) + seed_);
    for (int round = 0; round < 2; ++round) {
      word *= static_cast<Word>(0x9E3779B97F4A7C15U);
      word ^= word >> (4 * sizeof(Word));
    }
    if (!computes_) return word;
    constexpr int kDropped = 8 * sizeof(Word) - std::numeric_limits<Real>::digits;
    const auto whole = static_cast<Real>(static_cast<std::make_signed_t<Word>>(word) >> kDropped | 1);
    return std::bit_cast<Word>(whole * std::numeric_limits<Real>::epsilon());
  }

  Real weight(std::size_t from, std::size_t to) const {
    return static_cast<Real>((task_.has_pre ? weight_at(End::kPre, task_.input.address_of(from)) : 1) *
                             (task_.has_post ? weight_at(End::kPost, task_.output.address_of(to)) : 1));
  }

  auto* place(auto& planes, std::size_t element, std::size_t part) const {
    return is_planar_ ? &planes[part][element * sizeof(Word)]
                      : &planes[0][(element * parts_ + part) * sizeof(Word)];
  }

  Word word_at(const Planes& planes, std::size_t element, std::size_t part) const {
    Word word = 0;
    std::memcpy(&word, place(planes, element, part), sizeof word);
    return word;
  }

  // Calls visit(dense index in the input, dense index in the output), in the output's order.
  void for_each_move(const auto& visit) const {
    const auto& in = task_.input.counts;
    const auto& out = task_.output.counts;
    const std::array<std::size_t, 4> strides{1, in[0], in[0] * in[1], in[0] * in[1] * in[2]};
    const Grid sources{
        out, {strides[task_.order[0]], strides[task_.order[1]], strides[task_.order[2]], strides[3]}};
    for (std::size_t row = 0, size = sources.size(); row < size; row += out[0]) {
      const std::size_t start = sources.address_of(row);
      for (std::size_t x = 0; x < out[0]; ++x) visit(start + x * sources.strides[0], row + x);
    }
  }

  void add_mismatch(Findings& findings, std::size_t from, std::size_t to, Word expected, Word actual) const {
    if (findings.mismatches.size() == Findings::kMismatchesKept) {
      ++findings.wrong;
      return;
    }
    const auto show = [](Word word) {
      return fmt::format("{:#x}, as a number {}", word, text::format_value(std::bit_cast<Real>(word)));
    };
    findings.add_mismatch({{task_.output.locate(to)},
                           show(expected),
                           is_poison(std::as_bytes(std::span(&actual, 1))) ? kNeverWrittenText : show(actual),
                           "the same bits as the input's " + task_.input.locate(from)});
  }

  const Rearrangement& task_;
  std::uint64_t seed_;
  std::size_t parts_;
  bool is_planar_;
  bool computes_;
};

auto with_expectation(const Rearrangement& rearrangement, std::uint64_t seed, const auto& use) {
  return rearrangement.precision == fft::Precision::kSingle ? use(Expectation<float>(rearrangement, seed))
                                                            : use(Expectation<double>(rearrangement, seed));
}

}  // namespace

Planes make_input(const Rearrangement& rearrangement, std::uint64_t seed) {
  return with_expectation(rearrangement, seed, [](const auto& expectation) { return expectation.input(); });
}

void judge(Findings& findings, const Rearrangement& rearrangement, std::uint64_t seed, const Planes& output,
           const ocl::DeviceFacts& facts) {
  with_expectation(rearrangement, seed, [&](const auto& expectation) {
    if (rearrangement.twiddle) return expectation.judge_products(findings, output, facts);
    expectation.judge_bits(findings, output);
  });
}

}  // namespace clproof::transpose_checks
