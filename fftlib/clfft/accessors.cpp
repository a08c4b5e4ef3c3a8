// The entry points that read and change a plan's settings.

#include <algorithm>

#include "registry.hpp"

using namespace clproof::clfft;

namespace {

template <class Body>
clfftStatus get(clfftPlanHandle handle, Body body) {
  return with_plan(handle, [&](const PlanState& plan) { body(plan.settings); });
}

// `body` refuses before it changes anything.
template <class Body>
clfftStatus set(clfftPlanHandle handle, Body body) {
  return with_plan(handle, [&](PlanState& plan) {
    body(plan.settings);
    plan.baked.clear();
  });
}

template <class Enum>
Enum below(Enum value, Enum end) {
  require(value < end, CLFFT_INVALID_ARG_VALUE);
  return value;
}

template <class SettingsOrConst>
auto& scale_of(SettingsOrConst& settings, clfftDirection direction) {
  return below(direction, ENDDIRECTION) == CLFFT_FORWARD ? settings.forward_scale : settings.backward_scale;
}

void copy_axes(const std::vector<std::size_t>& values, clfftDim dim, std::size_t* into) {
  std::size_t* first = &at(into);
  require(rank_of(dim) <= values.size(), CLFFT_INVALID_ARG_INDEX);
  std::copy_n(values.begin(), rank_of(dim), first);
}

std::vector<std::size_t> read_strides(clfftDim dim, const std::size_t* strides) {
  const std::size_t* first = &at(strides);
  return {first, first + rank_of(dim)};
}

}  // namespace

clfftStatus clfftGetPlanContext(clfftPlanHandle plan, cl_context* context) {
  return get(plan, [&](const Settings& settings) { at(context) = settings.context.get(); });
}

clfftStatus clfftGetPlanPrecision(clfftPlanHandle plan, clfftPrecision* precision) {
  return get(plan, [&](const Settings& settings) { at(precision) = settings.precision; });
}

clfftStatus clfftSetPlanPrecision(clfftPlanHandle plan, clfftPrecision precision) {
  return set(plan, [&](Settings& settings) {
    require(below(precision, ENDPRECISION) < CLFFT_SINGLE_FAST, CLFFT_NOTIMPLEMENTED);
    settings.precision = precision;
  });
}

clfftStatus clfftGetPlanScale(clfftPlanHandle plan, clfftDirection direction, cl_float* scale) {
  return get(plan, [&](const Settings& settings) {
    at(scale) = static_cast<cl_float>(scale_of(settings, direction));
  });
}

clfftStatus clfftSetPlanScale(clfftPlanHandle plan, clfftDirection direction, cl_float scale) {
  return set(plan, [&](Settings& settings) { scale_of(settings, direction) = scale; });
}

clfftStatus clfftGetPlanBatchSize(clfftPlanHandle plan, size_t* batch) {
  return get(plan, [&](const Settings& settings) { at(batch) = settings.batch; });
}

clfftStatus clfftSetPlanBatchSize(clfftPlanHandle plan, size_t batch) {
  return set(plan, [&](Settings& settings) { settings.batch = batch; });
}

clfftStatus clfftGetPlanDim(clfftPlanHandle plan, clfftDim* dim, cl_uint* size) {
  return get(plan, [&](const Settings& settings) {
    at(dim) = static_cast<clfftDim>(settings.lengths.size());
    at(size) = *dim;
  });
}

clfftStatus clfftSetPlanDim(clfftPlanHandle plan, clfftDim dim) {
  return set(plan, [&](Settings& settings) {
    for (auto* axes : {&settings.lengths, &settings.input.strides, &settings.output.strides})
      axes->resize(rank_of(dim));
  });
}

clfftStatus clfftGetPlanLength(clfftPlanHandle plan, clfftDim dim, size_t* lengths) {
  return get(plan, [&](const Settings& settings) { copy_axes(settings.lengths, dim, lengths); });
}

clfftStatus clfftSetPlanLength(clfftPlanHandle plan, clfftDim dim, const size_t* lengths) {
  return set(plan, [&](Settings& settings) { settings.lengths = read_lengths(dim, lengths); });
}

clfftStatus clfftGetPlanInStride(clfftPlanHandle plan, clfftDim dim, size_t* strides) {
  return get(plan, [&](const Settings& settings) { copy_axes(settings.input.strides, dim, strides); });
}

clfftStatus clfftSetPlanInStride(clfftPlanHandle plan, clfftDim dim, size_t* strides) {
  return set(plan, [&](Settings& settings) { settings.input.strides = read_strides(dim, strides); });
}

clfftStatus clfftGetPlanOutStride(clfftPlanHandle plan, clfftDim dim, size_t* strides) {
  return get(plan, [&](const Settings& settings) { copy_axes(settings.output.strides, dim, strides); });
}

clfftStatus clfftSetPlanOutStride(clfftPlanHandle plan, clfftDim dim, size_t* strides) {
  return set(plan, [&](Settings& settings) { settings.output.strides = read_strides(dim, strides); });
}

clfftStatus clfftGetPlanDistance(clfftPlanHandle plan, size_t* input, size_t* output) {
  return get(plan, [&](const Settings& settings) {
    at(input) = settings.input.distance;
    at(output) = settings.output.distance;
  });
}

clfftStatus clfftSetPlanDistance(clfftPlanHandle plan, size_t input, size_t output) {
  return set(plan, [&](Settings& settings) {
    settings.input.distance = input;
    settings.output.distance = output;
  });
}

clfftStatus clfftGetLayout(clfftPlanHandle plan, clfftLayout* input, clfftLayout* output) {
  return get(plan, [&](const Settings& settings) {
    at(input) = settings.input.layout;
    at(output) = settings.output.layout;
  });
}

clfftStatus clfftSetLayout(clfftPlanHandle plan, clfftLayout input, clfftLayout output) {
  return set(plan, [&](Settings& settings) {
    require(is_allowed_pair(below(input, ENDLAYOUT), below(output, ENDLAYOUT)), CLFFT_NOTIMPLEMENTED);
    settings.input.layout = input;
    settings.output.layout = output;
  });
}

clfftStatus clfftGetResultLocation(clfftPlanHandle plan, clfftResultLocation* location) {
  return get(plan, [&](const Settings& settings) { at(location) = settings.location; });
}

clfftStatus clfftSetResultLocation(clfftPlanHandle plan, clfftResultLocation location) {
  return set(plan, [&](Settings& settings) { settings.location = below(location, ENDPLACE); });
}

clfftStatus clfftGetPlanTransposeResult(clfftPlanHandle plan, clfftResultTransposed* transposed) {
  return get(plan, [&](const Settings& settings) { at(transposed) = settings.transposed; });
}

clfftStatus clfftSetPlanTransposeResult(clfftPlanHandle plan, clfftResultTransposed transposed) {
  return set(plan, [&](Settings& settings) { settings.transposed = below(transposed, ENDTRANSPOSED); });
}

clfftStatus clfftSetPlanCallback(clfftPlanHandle plan, const char* function, const char* source,
                                 int local_bytes, clfftCallbackType type, cl_mem* user_data,
                                 int user_data_count) {
  return set(plan, [&](Settings& settings) {
    require(function != nullptr && source != nullptr && user_data_count >= 0, CLFFT_INVALID_ARG_VALUE);
    require(user_data_count <= 1, CLFFT_NOTIMPLEMENTED);
    SideSettings& side = below<int>(type, POSTCALLBACK + 1) == PRECALLBACK ? settings.input : settings.output;
    // clFFT takes the buffer also with a count of 0.
    side.user_data = clproof::ocl::Buffer::retain(user_data == nullptr ? nullptr : *user_data);
    side.callback = {function, source, static_cast<std::size_t>(std::max(local_bytes, 0))};
  });
}
