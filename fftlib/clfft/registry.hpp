#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "settings.hpp"

namespace clproof::clfft {

// What a handle stands for.
struct PlanState {
  std::mutex mutex;
  Settings settings;
  std::map<fft::Direction, fft::Plan> baked;
  cl_device_id baked_device = nullptr;
};

// What clfftSetup() chose.
struct Setup {
  std::shared_ptr<fft::ProgramCache> cache;
  bool dump_programs = false;
};

// The process's plans. A handle is never given out twice, so a stale one stays stale.
class Registry {
 public:
  static Registry& instance();

  clfftPlanHandle add(Settings settings);

  // Both refuse an unknown handle. A plan that is in use outlives its removal.
  std::shared_ptr<PlanState> find(clfftPlanHandle handle);
  void remove(clfftPlanHandle handle);

  void set_up(bool dump_programs);
  Setup setup();
  void tear_down();

 private:
  Registry();

  std::mutex mutex_;
  std::map<clfftPlanHandle, std::shared_ptr<PlanState>> plans_;
  clfftPlanHandle last_handle_ = 0;
  Setup setup_;
};

// Runs `body` on a plan that no other thread is using.
template <class Body>
clfftStatus with_plan(clfftPlanHandle handle, Body body) noexcept {
  return guarded([&] {
    const auto plan = Registry::instance().find(handle);
    const std::lock_guard lock(plan->mutex);
    body(*plan);
  });
}

}  // namespace clproof::clfft
