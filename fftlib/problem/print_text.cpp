#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "clproof/fft/any_problem.hpp"
#include "problem/dct_names.hpp"
#include "problem/words.hpp"

namespace clproof::fft {
namespace {

// Each of these gives its words after a comma, or nothing for a default.
std::string flag(bool is_set, std::string_view word) {
  return is_set ? fmt::format(",{}", word) : "";
}

std::string number(std::string_view side, std::string_view key, std::size_t value) {
  return flag(value != 0, fmt::format("{}_{}={}", side, key, value));
}

std::string list(std::string_view side, std::string_view key, const auto& values) {
  return flag(!values.empty(), fmt::format("{}_{}={}", side, key, fmt::join(values, "x")));
}

std::string axes_words(std::string_view side, const auto& layout) {
  return flag(is_planar(layout.format), fmt::format("{}_planar", side)) +
         list(side, "strides", layout.strides);
}

std::string axes_words(std::string_view side, const MatrixLayout& layout) {
  return number(side, "pitch", layout.pitch);
}

std::string side_words(std::string_view side, const auto& layout) {
  return axes_words(side, layout) + number(side, "distance", layout.distance) +
         number(side, "offset", layout.offset);
}

std::string side_words(std::string_view side, const ArrayLayout& layout) {
  const std::string_view type = kEncodingWords.at(static_cast<std::size_t>(layout.encoding));
  return axes_words(side, layout) + number(side, "offset", layout.offset) +
         flag(layout.encoding != Encoding::kNative, fmt::format("{}_type={}", side, type)) +
         list(side, "extents", layout.extents) + list(side, "starts", layout.starts) +
         flag(layout.shifted, fmt::format("{}_shifted", side));
}

std::string extra_words(const ArrayProblem& problem) {
  const auto text = [](std::string_view key, const std::string& value) {
    return flag(!value.empty(), fmt::format("{}={}", key, percent_encoded(value, "_.+-")));
  };
  const Adjustable& adjustable = problem.adjustable;
  const ArrayCallbacks& callbacks = problem.callbacks;
  return list("spectrum", "strides", problem.spectrum_strides) + flag(adjustable.direction, "any_direction") +
         flag(adjustable.batch, "any_batch") + flag(adjustable.offsets, "any_offsets") +
         flag(adjustable.scale, "any_scale") + text("pre", callbacks.pre) + text("post", callbacks.post) +
         flag(callbacks.scalars != 0, fmt::format("scalars={}", callbacks.scalars)) +
         text("source", callbacks.source);
}

std::string_view precision_word(Precision precision) {
  return precision == Precision::kSingle ? "f32" : "f64";
}

std::string fourier_word(Format input, Format output) {
  return fmt::format("{}2{}", input == Format::kReal ? 'r' : 'c', output == Format::kReal ? 'r' : 'c');
}

std::string cosine_word(const std::vector<DctKind>& kinds) {
  std::vector<std::string_view> words;
  words.reserve(kinds.size());
  for (const DctKind kind : kinds) words.push_back(kDctWords.at(static_cast<std::size_t>(kind)));
  return fmt::format("{}", fmt::join(words, "x"));
}

// `own` are the words that only this kind of problem has.
std::string text_of(const auto& problem, std::string_view kind, std::span<const std::size_t> lengths,
                    const std::string& own) {
  std::string text =
      fmt::format("{},{},{}", kind, precision_word(problem.precision), fmt::join(lengths, "x")) +
      flag(problem.batch != 1, fmt::format("batch={}", problem.batch));
  if constexpr (requires { problem.direction; }) {
    text += flag(problem.direction == Direction::kBackward, "backward");
  }
  if constexpr (requires { problem.placement; }) {
    text += flag(problem.placement == Placement::kOutOfPlace, "out_of_place") + own +
            side_words("in", problem.input) + side_words("out", problem.output);
  } else {
    text += own;
  }
  if constexpr (requires { problem.pre; }) {
    if (problem.pre) text += ",pre=" + callback_text(*problem.pre);
    if (problem.post) text += ",post=" + callback_text(*problem.post);
  }
  return text;
}

std::string_view complex_suffix(Format format) {
  return format == Format::kReal ? "" : "_complex";
}

std::string kind_word(const ArrayProblem& problem) {
  if (!problem.kinds.empty()) return cosine_word(problem.kinds);
  if (problem.product == Product::kNone) return fourier_word(problem.input.format, problem.output.format);
  return fmt::format("{}{}", kProductWords.at(static_cast<std::size_t>(problem.product)),
                     complex_suffix(problem.input.format));
}

}  // namespace

std::string to_text(const Problem& problem) {
  return text_of(problem, fourier_word(problem.input.format, problem.output.format), problem.lengths,
                 flag(problem.transposed, "transposed") +
                     flag(problem.scale != 1, fmt::format("scale={}", problem.scale)));
}

std::string to_text(const DctProblem& problem) {
  return text_of(problem, cosine_word(problem.kinds), problem.lengths,
                 flag(problem.orthonormal, "orthonormal"));
}

std::string to_text(const BlockDctProblem& problem) {
  return text_of(problem, "block_dct", std::array{problem.width, problem.height}, "");
}

std::string to_text(const TransposeProblem& problem) {
  return text_of(problem, fmt::format("transpose{}", complex_suffix(problem.format)),
                 std::array{problem.rows, problem.columns},
                 flag(is_planar(problem.format), "planar") +
                     flag(problem.twiddle == Direction::kForward, "twiddle=forward") +
                     flag(problem.twiddle == Direction::kBackward, "twiddle=backward"));
}

std::string to_text(const PermuteProblem& problem) {
  return text_of(
      problem, fmt::format("permute{}", complex_suffix(problem.format)), problem.lengths,
      flag(is_planar(problem.format), "planar") + fmt::format(",order={}", fmt::join(problem.order, "x")));
}

std::string to_text(const ArrayProblem& problem) {
  const std::string_view norm = kNormalizationWords.at(static_cast<std::size_t>(problem.normalization));
  return fmt::format("{},{},shape={}", kind_word(problem), precision_word(problem.precision),
                     fmt::join(problem.shape, "x")) +
         flag(!problem.axes.empty(), fmt::format("axes={}", fmt::join(problem.axes, "x"))) +
         flag(problem.direction.has_value(),
              problem.direction == Direction::kForward ? "forward" : "backward") +
         flag(problem.normalization != Normalization::kNone, fmt::format("norm={}", norm)) +
         flag(problem.orthogonalize.has_value(),
              problem.orthogonalize == true ? "orthogonalize=yes" : "orthogonalize=no") +
         flag(problem.scale != 1, fmt::format("scale={}", problem.scale)) +
         flag(problem.placement == Placement::kOutOfPlace, "out_of_place") + side_words("in", problem.input) +
         side_words("out", problem.output) + extra_words(problem);
}

std::string to_text(const AnyProblem& problem) {
  return std::visit([](const auto& kind) { return to_text(kind); }, problem);
}

}  // namespace clproof::fft
