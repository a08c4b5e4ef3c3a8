#include <fmt/core.h>

#include <algorithm>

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

Direction read_direction(Words& words) {
  return words.take_either("forward", "backward") ? Direction::kBackward : Direction::kForward;
}

void read_layout(Words& words, const std::string& side, Layout& layout) {
  if (const auto strides = words.take_value(side + "_strides")) layout.strides = parse_numbers(*strides);
}

void read_layout(Words& words, const std::string& side, MatrixLayout& layout) {
  read_number(words, side + "_pitch", layout.pitch);
}

// The members that several kinds of problem have.
template <class Kind>
Kind with_shared_members(Words& words, Kind problem) {
  problem.precision = words.take_either("f32", "f64") ? Precision::kDouble : Precision::kSingle;
  read_number(words, "batch", problem.batch);
  if constexpr (requires { problem.placement; }) {
    if (words.take_either("in_place", "out_of_place")) problem.placement = Placement::kOutOfPlace;
    for (const auto& [side, layout] : {std::pair("in", &problem.input), std::pair("out", &problem.output)}) {
      read_layout(words, side, *layout);
      read_number(words, std::string(side) + "_distance", layout->distance);
      read_number(words, std::string(side) + "_offset", layout->offset);
    }
  }
  if constexpr (requires { problem.pre; }) {
    if (const auto pre = words.take_value("pre")) problem.pre = parse_callback(*pre);
    if (const auto post = words.take_value("post")) problem.post = parse_callback(*post);
  }
  return problem;
}

AnyProblem read_fft(Words& words, std::string_view kind) {
  const bool is_all_planar = words.take_flag("planar");
  const auto format = [&](bool is_real, std::string_view planar_word) {
    const bool is_planar = words.take_flag(planar_word);
    if (is_real && is_planar) refuse_word(planar_word, "cannot describe real data");
    if (is_real) return Format::kReal;
    if (kind == "c2c") return is_planar || is_all_planar ? Format::kPlanar : Format::kInterleaved;
    return is_planar || is_all_planar ? Format::kHermitianPlanar : Format::kHermitianInterleaved;
  };
  Problem problem{.lengths = read_lengths(words),
                  .direction = read_direction(words),
                  .input = {format(kind == "r2c", "in_planar")},
                  .output = {format(kind == "c2r", "out_planar")},
                  .transposed = words.take_flag("transposed")};
  read_number(words, "scale", problem.scale);
  return with_shared_members(words, problem);
}

AnyProblem read_dct(Words& words, std::string_view kind) {
  DctProblem problem{.lengths = read_lengths(words), .orthonormal = words.take_flag("orthonormal")};
  for (const std::string_view word : split_at(kind, "x")) {
    const auto* const found = std::ranges::find(kDctWords, word);
    if (found == kDctWords.end()) refuse_word(word, "is none of dct1 to dct4 and dst1 to dst4");
    problem.kinds.push_back(static_cast<DctKind>(found - kDctWords.begin()));
  }
  return with_shared_members(words, problem);
}

AnyProblem read_block_dct(Words& words, std::string_view /*kind*/) {
  const std::vector<std::size_t> sides = read_lengths(words, 2);
  return with_shared_members(
      words, BlockDctProblem{.width = sides[0], .height = sides[1], .direction = read_direction(words)});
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
  if (read != read_fft && read != read_block_dct) words.take_flag("forward");
  AnyProblem problem = read(words, kind);
  words.refuse_leftovers(kind);
  return problem;
}

Problem parse_problem(std::string_view text) {
  const AnyProblem problem = parse_any_problem(text);
  if (const auto* fft = std::get_if<Problem>(&problem)) return *fft;
  const std::string spelled = to_text(problem);
  refuse_word(spelled.substr(0, spelled.find(',')), "is no Fourier transform: those are c2c, r2c and c2r");
}

}  // namespace clproof::fft
