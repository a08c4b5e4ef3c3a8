#include "check/tester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "text/units.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

constexpr const char* kRule = "a kernel computes what its source says";

bool is_right(Type type, const Lane& expected, std::uint64_t bits) {
  if (type.is_integer()) return type.wrap(bits) == expected.integer(type);
  const double value = decode(type.scalar, bits);
  return value >= expected.real.low && value <= expected.real.high;
}

std::string words_for(Type type, const Lane& lane) {
  if (type.is_integer()) return fmt::format("{}", lane.integer(type));
  const auto real = [&](double value) {
    return type.scalar == kDouble ? text::format_value(value) : text::format_value(static_cast<float>(value));
  };
  return lane.real.low < lane.real.high ? "from " + real(lane.real.low) + " to " + real(lane.real.high)
                                        : real(lane.real.low);
}

Mismatch mismatch_at(const Parameter& parameter, std::size_t at, const Lane& expected, std::uint64_t bits) {
  const Type type = parameter.type;
  const std::string lane = type.width == 1 ? "" : fmt::format(".s{:x}", at % type.width);
  const Lane got = type.is_real() ? real_lane(decode(type.scalar, bits)) : Lane{bits};
  const bool is_unchanged = is_right(type, parameter.lanes[at], bits);
  return {{fmt::format("{}[{}]{}", parameter.name, at / type.width, lane)},
          words_for(type, expected),
          words_for(type, got) + (is_unchanged ? ", which it was before the launch" : ""),
          kRule};
}

}  // namespace

Verdict judge(const Program& program, const Outcome& expected, const std::vector<Bytes>& contents) {
  Verdict verdict;
  for (std::size_t k = 0; k < program.parameters.size(); ++k) {
    const Parameter& parameter = program.parameters[k];
    const Contents& right = expected.parameters.at(k);
    for (std::size_t at = 0; at < right.lanes.size(); ++at) {
      const std::uint64_t bits = bits_at(contents.at(k), parameter.type, at);
      verdict.compared += parameter.is_read_only ? 0 : 1;
      if (is_right(parameter.type, right.lanes[at], bits) || ++verdict.wrong > 1) continue;
      verdict.flaw = flaws::kBits;
      verdict.first_wrong = mismatch_at(parameter, at, right.lanes[at], bits);
      verdict.wrong_buffer = parameter.name;
    }
  }
  return verdict;
}

Tester::Tester(const CaseContext& context)
    : device_(context.device.facts),
      compiler_(context.device, context.settings),
      may_reorder_(liberties_of(context.settings.option(kBuildOptionsOption)).uses_mad),
      sandbox_(context.open_sandbox()) {
  compiler_.prepare("kernel void empty() {}");
}

Verdict Tester::run(const Program& program, const Outcome& expected, double seconds,
                    const std::string& more_options) const {
  const std::string language =
      needs_opencl_2(program) ? fmt::format("-cl-std=CL{}.0 ", device_.newest_c_version.major) : "";
  Build build;
  try {
    build = compiler_.prepare(print(program), language + more_options);
  } catch (const RouteIsClosed& failure) {
    return {.skip_reason = failure.what()};
  }
  const auto start = std::chrono::steady_clock::now();
  const SandboxResult result = sandbox_(write_request(program, build), seconds);
  Verdict verdict{result.flaw, result.message};
  if (result.flaw.empty()) {
    const auto contents = read_reply(result.reply);
    verdict = contents ? judge(program, expected, *contents) : Verdict{.skip_reason = kGroupIsTooLarge};
  }
  verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  verdict.build = std::move(build);
  return verdict;
}

}  // namespace clproof::kernels
