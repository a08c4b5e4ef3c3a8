#include "checks/callbacks.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kLocalSlots = 1024;  // one for each work-item of the largest group
constexpr std::uint32_t kCountMask = (1U << 30) - 1;

constexpr const char* kFindWeight = R"(
  uint code = atomic_inc((volatile global uint*)user + off) >> 30;{detour}
  {scalar} weight = code == 0 ? -1.0f : code == 1 ? 2.0f : code == 2 ? -0.5f : 4.0f;)";

constexpr const char* kLocalDetour = R"(
  volatile local uint* slot = (local uint*)lds + get_local_id(1) * get_local_size(0) + get_local_id(0);
  *slot = code;
  code = *slot;)";

// Both by the number of planes.
constexpr std::array<const char*, 2> kPreCallbacks{
    R"({value} weigh_input(global void* in, uint off, global void* user{lds}) {{{weight}
  return ((global {value}*)in)[off] * weight;
}}
)",
    R"({value} weigh_input(global void* re, global void* im, uint off, global void* user{lds}) {{{weight}
  return ({value})(((global {scalar}*)re)[off], ((global {scalar}*)im)[off]) * weight;
}}
)"};

constexpr std::array<const char*, 2> kPostCallbacks{
    R"(void weigh_output(global void* out, uint off, global void* user, {value} v{lds}) {{{weight}
  ((global {value}*)out)[off] = v * weight;
}}
)",
    R"(void weigh_output(global void* re, global void* im, uint off, global void* user, {scalar} vre,
                  {scalar} vim{lds}) {{{weight}
  ((global {scalar}*)re)[off] = vre * weight;
  ((global {scalar}*)im)[off] = vim * weight;
}}
)"};

}  // namespace

fft::Callback counting_callback(CallbackKind kind, const fft::Problem& problem, bool local_memory) {
  const bool pre = kind == CallbackKind::kPre;
  const Side side = pre ? input_side(problem) : output_side(problem);
  const std::string scalar = problem.precision == fft::Precision::kSingle ? "float" : "double";
  const std::string weight = fmt::format(kFindWeight, fmt::arg("scalar", scalar),
                                         fmt::arg("detour", local_memory ? kLocalDetour : ""));
  return {pre ? "weigh_input" : "weigh_output",
          fmt::format(fmt::runtime((pre ? kPreCallbacks : kPostCallbacks).at(side.planes() - 1)),
                      fmt::arg("scalar", scalar),
                      fmt::arg("value", side.components() == 2 ? scalar + "2" : scalar),
                      fmt::arg("lds", local_memory ? ", local void* lds" : ""), fmt::arg("weight", weight)),
          local_memory ? kLocalSlots * sizeof(cl_uint) : 0};
}

CallCounts::CallCounts(const ocl::OpenDevice& device, std::string label, const Side& side)
    : label_(std::move(label)),
      side_(side),
      buffer_(device, label_ + "'s data", side.extent() * sizeof(cl_uint)) {}

void CallCounts::reset() const {
  std::vector<std::uint32_t> entries(side_.extent());
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = weight_code(i) << 30;
  buffer_.write(std::as_bytes(std::span(entries)));
}

void CallCounts::check(Findings& findings) const {
  buffer_.check_guards(findings);
  auto entries = buffer_.read_all<std::uint32_t>();
  std::size_t wrong = 0;
  std::string first;
  const auto expect = [&](std::size_t index, std::uint32_t calls) {
    const std::uint32_t counted = entries[index] & kCountMask;
    if (counted != calls && wrong++ == 0) first = fmt::format("{} calls for offset {}", counted, index);
    entries[index] = 0;
  };
  side_.for_each([&](std::size_t, std::size_t index) { expect(index, 1); });
  for (std::size_t index = 0; index < entries.size(); ++index) expect(index, 0);
  if (wrong != 0) {
    findings.faults.push_back(fmt::format(
        "the {} must be called once for each point and never for a gap; it was not at {} offsets, as in {}",
        label_, wrong, first));
  }
}

}  // namespace clproof::fft_checks
