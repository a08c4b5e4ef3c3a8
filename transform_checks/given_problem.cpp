#include "transform_checks/given_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "cli/program.hpp"
#include "text/strings.hpp"
#include "transform_checks/array_model.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/fftw.hpp"

namespace clproof {
namespace {

struct Kind {
  std::string_view name;
  std::string_view suite;
};

// In the order of AnyProblem. Its last kind, the array, counts as one of the first two.
constexpr std::array<Kind, std::variant_size_v<fft::AnyProblem> - 1> kKinds{
    {{"a Fourier transform", "test_fft"},
     {"a DCT or DST", "test_dct"},
     {"a block DCT", "test_dct"},
     {"a transpose", "test_transpose"},
     {"a permutation", "test_transpose"}}};

const Kind& kind_of(const fft::AnyProblem& problem) {
  const auto* array = std::get_if<fft::ArrayProblem>(&problem);
  return kKinds.at(array == nullptr ? problem.index() : array->kinds.empty() ? 0 : 1);
}

void require(bool condition, const std::string& complaint) {
  if (!condition) throw cli::UsageError(complaint);
}

// The library checks shapes without a device only for Fourier transforms, so one of those stands in.
fft::Problem stand_in(const std::vector<std::size_t>& lengths, std::size_t batch, fft::Layout input) {
  input.format = fft::Format::kInterleaved;
  return {.lengths = lengths, .batch = batch, .placement = fft::Placement::kOutOfPlace, .input = input};
}

// An input element that stood for two points would have to hold two values.
void require_distinct_elements(const Grid& grid, std::string_view side) {
  fft::ArrayProblem problem{
      .shape = grid.counts,
      .placement = fft::Placement::kOutOfPlace,
      .input = {.strides = {grid.strides.begin(), grid.strides.end()}, .offset = grid.offset}};
  fft::resolved(problem);
  problem.output = problem.input;
  try {
    fft::resolved(problem);
  } catch (const fft::Error&) {
    throw cli::UsageError(
        fmt::format("the {}'s elements overlap, and such a transform cannot be checked", side));
  }
}

template <class Problem>
void require_one_layout_in_place(const Problem& problem) {
  require(problem.placement == fft::Placement::kOutOfPlace || problem.output == Problem().output ||
              problem.output == problem.input,
          "in place, the output has no layout of its own");
}

void require_pitch(const fft::MatrixLayout& layout, std::size_t row) {
  require(layout.pitch == 0 || layout.pitch >= row,
          fmt::format("a pitch of {} is less than a row of {}", layout.pitch, row));
}

// These hold each kind of problem to the rules of its manual.

template <class Problem>
void require_valid_and_scaled(const Problem& problem) {
  fft::resolved(problem);
  // Results that overflow or are flushed to zero would be held against the driver.
  const int decades = problem.precision == fft::Precision::kSingle ? 20 : 200;
  require(problem.scale == 0 || std::abs(std::log10(std::abs(problem.scale))) <= decades,
          fmt::format("only a scale of 0, or of 1e-{0} to 1e{0} in size, can be checked", decades));
}

void require_valid(const fft::Problem& problem) {
  require_valid_and_scaled(problem);
}

void require_valid(const fft::ArrayProblem& problem) {
  require_valid_and_scaled(problem);
  if (problem.adjustable.direction) fft::reversed(problem);
}

void require_valid(const fft::DctProblem& problem) {
  const std::size_t rank = problem.lengths.size();
  for (const fft::Layout& layout : {problem.input, problem.output})
    fft::resolved(stand_in(problem.lengths, problem.batch, layout));
  require(problem.kinds.size() == 1 || problem.kinds.size() == rank,
          fmt::format("{} kinds were given for {} lengths", problem.kinds.size(), rank));
  for (std::size_t axis = 0; axis < rank; ++axis) {
    require(kind_along(problem, axis) != fft::DctKind::kDct1 || problem.lengths[axis] > 1,
            "DCT-I needs at least 2 points");
  }
  require_one_layout_in_place(problem);
}

void require_valid(const fft::BlockDctProblem& problem) {
  require_pitch(problem.input, problem.width);
  require_pitch(problem.output, problem.width);
  require_one_layout_in_place(problem);
}

void require_valid(const fft::TransposeProblem& problem) {
  require(!problem.twiddle || problem.format != fft::Format::kReal, "twiddles need complex elements");
  require_pitch(problem.input, problem.columns);
  require_pitch(problem.output, problem.rows);
  require(problem.placement == fft::Placement::kOutOfPlace || problem.rows == problem.columns ||
              problem.input.pitch <= problem.columns,
          "in place, only a square may have padded rows");
  require_one_layout_in_place(problem);
}

void require_valid(const fft::PermuteProblem& problem) {
  require(std::ranges::is_permutation(problem.order, std::array<std::size_t, 3>{0, 1, 2}),
          "the order must hold 0, 1 and 2 once each");
}

template <class Work>
auto as_usage_error(Work work) {
  try {
    return work();
  } catch (const fft::Error& error) {
    throw cli::UsageError(error.what());
  } catch (const std::overflow_error& error) {
    throw cli::UsageError(error.what());
  }
}

CallbackUse take_callback(std::string& text, const std::string& word) {
  const bool is_plain = take_word(text, word);
  if (take_word(text, word + "_local")) return CallbackUse::kLocalMemory;
  return is_plain ? CallbackUse::kPlain : CallbackUse::kNone;
}

constexpr const char* kOwnCallback =
    "there is no reference for a callback of your own; the words pre and post add one";

void add_callbacks(fft::ArrayProblem& problem, CallbackUse pre, CallbackUse post) {
  require(problem.callbacks == fft::ArrayCallbacks{}, kOwnCallback);
  require(pre != CallbackUse::kLocalMemory && post != CallbackUse::kLocalMemory,
          "the callbacks of an array have no local memory");
  problem.callbacks = weighing_callbacks(problem, pre == CallbackUse::kPlain, post == CallbackUse::kPlain);
}

// Returns the callback's word after a comma, or nothing if there is no callback.
std::string remove_callback(std::optional<fft::Callback>& callback, std::string_view word) {
  const auto removed = std::exchange(callback, std::nullopt);
  return removed ? fmt::format(",{}{}", word, removed->local_bytes == 0 ? "" : "_local") : "";
}

}  // namespace

bool take_word(std::string& text, std::string_view word) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; },
      ',');
  std::vector<std::string> words = text::split(text, ',');
  const bool was_there = std::erase(words, word) != 0;
  text = text::join(words, ",");
  return was_there;
}

void require_checkable(const fft::AnyProblem& problem) {
  const auto check = [](const auto& kind) {
    require_valid(kind);
    const DataLayout layout = layout_of(kind);
    require_distinct_elements(layout.input, "input");
    require_distinct_elements(layout.output, "output");
  };
  as_usage_error([&] { std::visit(check, problem); });
}

GivenProblem parse_given_problem(std::string text, std::string_view suite) {
  GivenProblem given{.pre = take_callback(text, "pre"), .post = take_callback(text, "post")};
  given.problem = as_usage_error([&] { return fft::parse_any_problem(text); });
  const Kind& kind = kind_of(given.problem);
  require(suite.empty() || suite == kind.suite,
          fmt::format("this problem is {}, which {} --problem checks", kind.name, kind.suite));
  std::visit(
      [&](auto& problem) {
        if constexpr (requires { problem.pre; }) {
          require(!problem.pre && !problem.post, kOwnCallback);
        } else if constexpr (requires { problem.callbacks; }) {
          add_callbacks(problem, std::exchange(given.pre, {}), std::exchange(given.post, {}));
        } else {
          require(given.pre == CallbackUse::kNone && given.post == CallbackUse::kNone,
                  fmt::format("{} takes no callbacks", kind.name));
        }
      },
      given.problem);
  require_checkable(given.problem);
  return given;
}

std::string problem_text(fft::AnyProblem problem) {
  std::string callbacks;
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.pre; }) {
          callbacks = remove_callback(kind.pre, "pre");
          callbacks += remove_callback(kind.post, "post");
        } else if constexpr (requires { kind.callbacks; }) {
          const fft::ArrayCallbacks removed = std::exchange(kind.callbacks, {});
          callbacks = std::string(removed.pre.empty() ? "" : ",pre") + (removed.post.empty() ? "" : ",post");
        }
      },
      problem);
  return fft::to_text(problem) + callbacks;
}

}  // namespace clproof
