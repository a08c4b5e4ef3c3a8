#include "callbacks.hpp"

#include <fmt/format.h>

#include <string>

namespace clproof::transpose_checks {
namespace {

constexpr std::size_t kLargestGroup = 1024;

constexpr const char* kDetour = R"(
  volatile local char* mine = (local char*)lds + get_local_id(0);
  *mine = weight;
  weight = *mine;)";

std::string name_of(End end) {
  return end == End::kPre ? "pre" : "post";
}

}  // namespace

fft::Callback weighting_callback(End end, const fft::TransposeProblem& problem, bool local_memory) {
  const std::string scalar = problem.precision == fft::Precision::kSingle ? "float" : "double";
  const std::string element = problem.format == fft::Format::kReal ? scalar : scalar + "2";
  const bool planar = fft::is_planar(problem.format);
  std::string values;
  std::string action;
  if (end == End::kPre) {
    action = planar ? "return ({1})(((global {0}*)re)[off], ((global {0}*)im)[off]) * ({0})weight;"
                    : "return ((global {1}*)data)[off] * ({0})weight;";
  } else {
    values = planar ? fmt::format(", {0} x, {0} y", scalar) : fmt::format(", {} value", element);
    action = planar ? "((global {0}*)re)[off] = x * weight; ((global {0}*)im)[off] = y * weight;"
                    : "((global {1}*)data)[off] = value * ({0})weight;";
  }
  const std::string function = "weigh_" + name_of(end);
  const std::string source = fmt::format(
      R"({} {}({}, uint off, global void* user{}{}) {{
  atomic_inc((global uint*)user + off);
  char weight = off % {} == 0 ? {} : {};{}
  {}
}})",
      end == End::kPre ? element : "void", function,
      planar ? "global void* re, global void* im" : "global void* data", values,
      local_memory ? ", local void* lds" : "", end == End::kPre ? 3 : 7, weight_at(end, 0), weight_at(end, 1),
      local_memory ? kDetour : "", fmt::format(fmt::runtime(action), scalar, element));
  return {function, source, local_memory ? kLargestGroup : 0};
}

SuiteCallbacks suite_callbacks() {
  const auto add_to = [](GivenProblem given) {
    auto* problem = std::get_if<fft::TransposeProblem>(&given.problem);
    if (problem != nullptr && given.pre != CallbackUse::kNone)
      problem->pre = weighting_callback(End::kPre, *problem, given.pre == CallbackUse::kLocalMemory);
    if (problem != nullptr && given.post != CallbackUse::kNone)
      problem->post = weighting_callback(End::kPost, *problem, given.post == CallbackUse::kLocalMemory);
    return given.problem;
  };
  return {add_to, std::bind_front(weight_at, End::kPre), std::bind_front(weight_at, End::kPost)};
}

}  // namespace clproof::transpose_checks
