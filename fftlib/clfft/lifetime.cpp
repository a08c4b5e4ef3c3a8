// The entry points that set the library up, and make and destroy plans.

#include "registry.hpp"

using namespace clproof::clfft;

clfftStatus clfftSetup(const clfftSetupData* data) {
  return guarded(
      [&] { Registry::instance().set_up(data != nullptr && (data->debugFlags & CLFFT_DUMP_PROGRAMS) != 0); });
}

clfftStatus clfftTeardown() {
  return guarded([] { Registry::instance().tear_down(); });
}

clfftStatus clfftGetVersion(cl_uint* major, cl_uint* minor, cl_uint* patch) {
  return guarded([&] {
    at(major) = clfftVersionMajor;
    at(minor) = clfftVersionMinor;
    at(patch) = clfftVersionPatch;
  });
}

clfftStatus clfftCreateDefaultPlan(clfftPlanHandle* plan, cl_context context, clfftDim dim,
                                   const size_t* lengths) {
  return guarded([&] {
    clfftPlanHandle& handle = at(plan);
    handle = Registry::instance().add(default_settings(context, read_lengths(dim, lengths)));
  });
}

clfftStatus clfftCopyPlan(clfftPlanHandle* copy, cl_context context, clfftPlanHandle plan) {
  return with_plan(plan, [&](const PlanState& original) {
    clfftPlanHandle& handle = at(copy);
    Settings settings = original.settings;
    // As in clFFT. The user data need not belong to the copy's context.
    for (SideSettings* side : {&settings.input, &settings.output}) {
      side->callback.reset();
      side->user_data = {};
    }
    // A copy is refused for the same reasons as a new plan.
    const auto dim = static_cast<clfftDim>(settings.lengths.size());
    settings.context = default_settings(context, read_lengths(dim, settings.lengths.data())).context;
    handle = Registry::instance().add(std::move(settings));
  });
}

clfftStatus clfftDestroyPlan(clfftPlanHandle* plan) {
  return guarded([&] {
    Registry::instance().remove(at(plan));
    *plan = 0;
  });
}
