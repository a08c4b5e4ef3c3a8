#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "clproof/fft/any_problem.hpp"
#include "problem/dct_names.hpp"
#include "problem/words.hpp"

namespace clproof::fft {
namespace {

template <class T>
void read_number(Words& words, const std::string& key, T& value) {
  if (const auto text = words.take_value(key)) value = parse_number<T>(*text);
}

// Any number of them for a `count` of 0.
std::vector<std::size_t> read_lengths(Words& words, std::size_t count = 0) {
  const auto word = words.take_if([](std::string_view one) { return one[0] >= '0' && one[0] <= '9'; });
  if (!word) throw Error(ErrorKind::kInvalidProblem, "the problem's text has no lengths, such as 512x512");
  std::vector<std::size_t> lengths = parse_numbers(*word);
  if (count != 0 && lengths.size() != count) refuse_word(*word, fmt::format("is not {} lengths", count));
  return lengths;
}

std::optional<Direction> read_direction(Words& words) {
  const auto word = words.take_one_of("forward", "backward");
  if (!word) return std::nullopt;
  return word == "forward" ? Direction::kForward : Direction::kBackward;
}

template <class Enum, std::size_t Count>
Enum value_named(std::string_view word, const std::array<std::string_view, Count>& names,
                 std::string_view why) {
  const auto place = std::ranges::find(names, word) - names.begin();
  if (place == std::ssize(names)) refuse_word(word, why);
  return static_cast<Enum>(place);
}

void read_numbers(Words& words, const std::string& key, std::vector<std::size_t>& values) {
  if (const auto text = words.take_value(key)) values = parse_numbers(*text);
}

void read_layout(Words& words, const std::string& side, ArrayLayout& layout) {
  if (const auto strides = words.take_value(side + "_strides"))
    layout.strides = parse_numbers<std::ptrdiff_t>(*strides);
  if (const auto type = words.take_value(side + "_type"))
    layout.encoding = value_named<Encoding>(*type, kEncodingWords, "is not f16, bf16 or i16");
  read_numbers(words, side + "_extents", layout.extents);
  read_numbers(words, side + "_starts", layout.starts);
  layout.shifted = words.take_flag(side + "_shifted");
}

void read_layout(Words& words, const std::string& side, Layout& layout) {
  read_numbers(words, side + "_strides", layout.strides);
  read_number(words, side + "_distance", layout.distance);
}

void read_layout(Words& words, const std::string& side, MatrixLayout& layout) {
  read_number(words, side + "_pitch", layout.pitch);
  read_number(words, side + "_distance", layout.distance);
}

// The members that several kinds of problem have.
template <class Kind>
Kind with_shared_members(Words& words, Kind problem) {
  problem.precision = words.take_either("f32", "f64") ? Precision::kDouble : Precision::kSingle;
  if constexpr (requires { problem.batch; }) read_number(words, "batch", problem.batch);
  if constexpr (requires { problem.placement; }) {
    if (words.take_either("in_place", "out_of_place")) problem.placement = Placement::kOutOfPlace;
    for (const auto& [side, layout] : {std::pair("in", &problem.input), std::pair("out", &problem.output)}) {
      read_layout(words, side, *layout);
      read_number(words, std::string(side) + "_offset", layout->offset);
    }
  }
  if constexpr (requires { problem.pre; }) {
    if (const auto pre = words.take_value("pre")) problem.pre = parse_callback(*pre);
    if (const auto post = words.take_value("post")) problem.post = parse_callback(*post);
  }
  return problem;
}

// Of the input and the output of a Fourier transform.
std::pair<Format, Format> read_formats(Words& words, std::string_view kind) {
  const bool is_all_planar = words.take_flag("planar");
  const auto format = [&](bool is_real, std::string_view planar_word) {
    const bool is_planar = words.take_flag(planar_word);
    if (is_real && is_planar) refuse_word(planar_word, "cannot describe real data");
    if (is_real) return Format::kReal;
    if (kind == "c2c") return is_planar || is_all_planar ? Format::kPlanar : Format::kInterleaved;
    return is_planar || is_all_planar ? Format::kHermitianPlanar : Format::kHermitianInterleaved;
  };
  return {format(kind == "r2c", "in_planar"), format(kind == "c2r", "out_planar")};
}

AnyProblem read_fft(Words& words, std::string_view kind) {
  Problem problem{.lengths = read_lengths(words), .transposed = words.take_flag("transposed")};
  if (const auto direction = read_direction(words)) problem.direction = *direction;
  std::tie(problem.input.format, problem.output.format) = read_formats(words, kind);
  read_number(words, "scale", problem.scale);
  return with_shared_members(words, problem);
}

std::vector<DctKind> parse_dct_kinds(std::string_view text) {
  std::vector<DctKind> kinds;
  for (const std::string_view word : split_at(text, "x"))
    kinds.push_back(value_named<DctKind>(word, kDctWords, "is none of dct1 to dct4 and dst1 to dst4"));
  return kinds;
}

AnyProblem read_dct(Words& words, std::string_view kind) {
  return with_shared_members(words, DctProblem{.lengths = read_lengths(words),
                                               .kinds = parse_dct_kinds(kind),
                                               .orthonormal = words.take_flag("orthonormal")});
}

ArrayCallbacks read_array_callbacks(Words& words) {
  const auto text = [&](std::string_view key) { return percent_decoded(words.take_value(key).value_or("")); };
  ArrayCallbacks callbacks{text("source"), text("pre"), text("post")};
  read_number(words, "scalars", callbacks.scalars);
  return callbacks;
}

Product product_named(std::string_view kind) {
  if (kind.ends_with("_complex")) kind.remove_suffix(std::string_view("_complex").size());
  const auto place = std::ranges::find(kProductWords, kind) - kProductWords.begin();
  return place == std::ssize(kProductWords) ? Product::kNone : static_cast<Product>(place);
}

AnyProblem read_product(Words& /*words*/, std::string_view kind) {
  refuse_word(kind, "needs a shape, such as shape=512x512");
}

AnyProblem read_array(Words& words, std::string_view kind, std::string_view shape, bool is_cosine) {
  ArrayProblem problem{.shape = parse_numbers(shape),
                       .direction = read_direction(words),
                       .product = product_named(kind),
                       .callbacks = read_array_callbacks(words),
                       .adjustable = {words.take_flag("any_direction"), words.take_flag("any_batch"),
                                      words.take_flag("any_offsets"), words.take_flag("any_scale")}};
  read_numbers(words, "axes", problem.axes);
  read_numbers(words, "spectrum_strides", problem.spectrum_strides);
  if (const auto norm = words.take_value("norm")) {
    problem.normalization =
        value_named<Normalization>(*norm, kNormalizationWords, "is not none, backward, ortho or forward");
  }
  read_number(words, "scale", problem.scale);
  if (is_cosine) {
    problem.kinds = parse_dct_kinds(kind);
    problem.input.format = problem.output.format = Format::kReal;
    if (const auto answer = words.take_value("orthogonalize"))
      problem.orthogonalize =
          value_named<bool>(*answer, std::array<std::string_view, 2>{"no", "yes"}, "is not yes or no");
  } else if (problem.product == Product::kNone) {
    std::tie(problem.input.format, problem.output.format) = read_formats(words, kind);
  } else if (kind.ends_with("_complex")) {
    std::tie(problem.input.format, problem.output.format) = read_formats(words, "c2c");
  } else {
    problem.input.format = problem.output.format = Format::kReal;
  }
  return with_shared_members(words, problem);
}

AnyProblem read_block_dct(Words& words, std::string_view /*kind*/) {
  const std::vector<std::size_t> sides = read_lengths(words, 2);
  return with_shared_members(
      words, BlockDctProblem{.width = sides[0],
                             .height = sides[1],
                             .direction = read_direction(words).value_or(Direction::kForward)});
}

Format read_elements(Words& words, std::string_view kind) {
  if (!kind.ends_with("_complex")) return Format::kReal;
  return words.take_flag("planar") ? Format::kPlanar : Format::kInterleaved;
}

AnyProblem read_transpose(Words& words, std::string_view kind) {
  const std::vector<std::size_t> sides = read_lengths(words, 2);
  TransposeProblem problem{.rows = sides[0], .columns = sides[1], .format = read_elements(words, kind)};
  if (const auto twiddle = words.take_value("twiddle")) {
    if (twiddle != "forward" && twiddle != "backward") refuse_word(*twiddle, "is not forward or backward");
    problem.twiddle = twiddle == "forward" ? Direction::kForward : Direction::kBackward;
  }
  return with_shared_members(words, problem);
}

AnyProblem read_permute(Words& words, std::string_view kind) {
  PermuteProblem problem{.format = read_elements(words, kind)};
  std::ranges::copy(read_lengths(words, 3), problem.lengths.begin());
  if (const auto text = words.take_value("order")) {
    const std::vector<std::size_t> order = parse_numbers(*text);
    if (order.size() != 3) refuse_word(*text, "is not an order of three axes, such as 2x0x1");
    std::ranges::copy(order, problem.order.begin());
  }
  words.take_flag("in_place");
  return with_shared_members(words, problem);
}

using Reader = AnyProblem (*)(Words&, std::string_view kind);

// Null for a word that names no kind of problem.
Reader reader_for(std::string_view word) {
  if (word == "c2c" || word == "r2c" || word == "c2r") return read_fft;
  if (word.starts_with("dct") || word.starts_with("dst")) return read_dct;
  if (product_named(word) != Product::kNone) return read_product;
  if (word == "block_dct") return read_block_dct;
  if (word == "transpose" || word == "transpose_complex") return read_transpose;
  if (word == "permute" || word == "permute_complex") return read_permute;
  return nullptr;
}

}  // namespace

AnyProblem parse_any_problem(std::string_view text) {
  Words words(text);
  const std::string_view kind =
      words.take_if([](std::string_view word) { return reader_for(word) != nullptr; }).value_or("c2c");
  const Reader read = reader_for(kind);
  const bool may_be_array = read == read_fft || read == read_dct || read == read_product;
  const auto shape = may_be_array ? words.take_value("shape") : std::nullopt;
  if (!shape && read != read_fft && read != read_block_dct) words.take_flag("forward");
  AnyProblem problem = shape ? read_array(words, kind, *shape, read == read_dct) : read(words, kind);
  words.refuse_leftovers(shape ? fmt::format("{} with a shape", kind) : std::string(kind));
  return problem;
}

Problem parse_problem(std::string_view text) {
  const AnyProblem problem = parse_any_problem(text);
  if (const auto* fft = std::get_if<Problem>(&problem)) return *fft;
  if (std::holds_alternative<ArrayProblem>(problem))
    refuse_word("shape", "makes it the transform of an array, and here only lengths are taken");
  const std::string spelled = to_text(problem);
  refuse_word(spelled.substr(0, spelled.find(',')), "is no Fourier transform: those are c2c, r2c and c2r");
}

}  // namespace clproof::fft
