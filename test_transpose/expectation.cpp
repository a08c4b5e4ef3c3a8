#include "expectation.hpp"

#include <fmt/format.h>

#include <bit>
#include <complex>
#include <cstring>
#include <type_traits>

#include "callbacks.hpp"
#include "cases/guarded_buffer.hpp"
#include "text/units.hpp"
#include "transform_checks/reference.hpp"

namespace clproof::transpose_checks {
namespace {

// Each input value is a function of its place, so the host does not transpose any data itself.
template <class Real>
class Expectation {
 public:
  using Word = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  using Wide = Wider<Real>;

  Expectation(const Rearrangement& rearrangement, std::uint64_t seed)
      : task_(rearrangement),
        layout_(rearrangement.layout),
        seed_(seed),
        parts_(layout_.input.components()),
        computes_(task_.computes()) {}

  std::vector<std::byte> input() const {
    std::vector<std::byte> bytes(layout_.dense_bytes(layout_.input));
    for (std::size_t element = 0, size = layout_.input.size(); element < size; ++element) {
      for (std::size_t part = 0; part < parts_; ++part) {
        const Word word = input_word(element, part);
        std::memcpy(&bytes[(element * parts_ + part) * sizeof word], &word, sizeof word);
      }
    }
    return bytes;
  }

  void judge_bits(Findings& findings, std::span<const std::byte> output) const {
    task_.origins.for_each([&](std::size_t to, std::size_t from) {
      for (std::size_t part = 0; part < parts_; ++part) {
        Word expected = input_word(from, part);
        if (computes_) expected = std::bit_cast<Word>(std::bit_cast<Real>(expected) * weight(from, to));
        const Word actual = word_at(output, to, part);
        if (actual != expected) add_mismatch(findings, from, to, expected, actual);
      }
    });
    findings.compared += layout_.input.size() * parts_;
  }

  void judge_products(Findings& findings, std::span<const std::byte> output,
                      const ocl::DeviceFacts& facts) const {
    std::vector<Real> actual;
    std::vector<Wide> reference;
    task_.origins.for_each([&](std::size_t to, std::size_t from) {
      const std::complex<Wide> value(std::bit_cast<Real>(input_word(from, 0)),
                                     std::bit_cast<Real>(input_word(from, 1)));
      const auto product = value * twiddle_of<Wide>(layout_.input, *task_.twiddle, from);
      reference.insert(reference.end(), {product.real(), product.imag()});
      for (std::size_t part = 0; part < 2; ++part)
        actual.push_back(std::bit_cast<Real>(word_at(output, to, part)) / weight(from, to));
    });
    judge_transform<Real, Wide>(
        findings, {.lengths = {1}, .rounds_toward_zero = rounds_toward_zero(layout_.precision, facts)},
        actual, reference, [&](std::size_t index) { return layout_.output.locate(index); });
  }

 private:
  Word input_word(std::size_t element, std::size_t part) const {
    // Each step is invertible, so words repeat only once there are more places than words.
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
    return static_cast<Real>((layout_.has_pre ? weight_at(End::kPre, layout_.input.address_of(from)) : 1) *
                             (layout_.has_post ? weight_at(End::kPost, layout_.output.address_of(to)) : 1));
  }

  Word word_at(std::span<const std::byte> dense, std::size_t element, std::size_t part) const {
    Word word = 0;
    std::memcpy(&word, &dense[(element * parts_ + part) * sizeof word], sizeof word);
    return word;
  }

  void add_mismatch(Findings& findings, std::size_t from, std::size_t to, Word expected, Word actual) const {
    if (findings.mismatches.size() == Findings::kMismatchesKept) {
      ++findings.wrong;
      return;
    }
    const auto show = [](Word word) {
      return fmt::format("{:#x}, as a number {}", word, text::format_value(std::bit_cast<Real>(word)));
    };
    findings.add_mismatch({{layout_.output.locate(to)},
                           show(expected),
                           is_poison(std::as_bytes(std::span(&actual, 1))) ? kNeverWrittenText : show(actual),
                           "the same bits as the input's " + layout_.input.locate(from)});
  }

  const Rearrangement& task_;
  const DataLayout& layout_;
  std::uint64_t seed_;
  std::size_t parts_;
  bool computes_;
};

auto with_expectation(const Rearrangement& rearrangement, std::uint64_t seed, const auto& use) {
  return rearrangement.layout.precision == fft::Precision::kSingle
             ? use(Expectation<float>(rearrangement, seed))
             : use(Expectation<double>(rearrangement, seed));
}

}  // namespace

std::vector<std::byte> make_input(const Rearrangement& rearrangement, std::uint64_t seed) {
  return with_expectation(rearrangement, seed, [](const auto& expectation) { return expectation.input(); });
}

void judge(Findings& findings, const Rearrangement& rearrangement, std::uint64_t seed,
           std::span<const std::byte> output, const ocl::DeviceFacts& facts) {
  with_expectation(rearrangement, seed, [&](const auto& expectation) {
    if (rearrangement.twiddle) return expectation.judge_products(findings, output, facts);
    expectation.judge_bits(findings, output);
  });
}

}  // namespace clproof::transpose_checks
