#include "checks/callbacks.hpp"

#include <fmt/format.h>

#include <array>

#include "transform_checks/call_counts.hpp"
#include "transform_checks/fft_traits.hpp"

namespace clproof::fft_checks {
namespace {

constexpr std::size_t kLocalSlots = 1024;  // one for each work-item of the largest group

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

double weight_at(std::size_t address) {
  constexpr std::array kWeights{-1.0, 2.0, -0.5, 4.0};
  return kWeights[CallCounts::address_code(address)];
}

template <class Real>
void divide_by_weights(const Side& side, std::span<Real> values) {
  const std::size_t components = side.components();
  side.for_each([&](std::size_t dense, std::size_t address) {
    for (Real& part : values.subspan(dense * components, components))
      part /= static_cast<Real>(weight_at(address));
  });
}

template void divide_by_weights(const Side&, std::span<float>);
template void divide_by_weights(const Side&, std::span<double>);

}  // namespace clproof::fft_checks
