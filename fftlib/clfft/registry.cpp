#include "registry.hpp"

#include <utility>

#include "os/environment.hpp"

namespace clproof::clfft {
namespace {

// clFFT's users expect no files unless they name a folder.
Setup setup_from_environment(bool dump_programs) {
  return {std::make_shared<fft::ProgramCache>(os::variable("CLFFT_CACHE_PATH")), dump_programs};
}

}  // namespace

Registry::Registry() : setup_(setup_from_environment(false)) {}

Registry& Registry::instance() {
  // Never destroyed: at exit the driver may be gone before the plans that a program left behind.
  static auto* const kRegistry = new Registry();
  return *kRegistry;
}

clfftPlanHandle Registry::add(Settings settings) {
  auto plan = std::make_shared<PlanState>();
  plan->settings = std::move(settings);
  const std::lock_guard lock(mutex_);
  plans_.emplace(++last_handle_, std::move(plan));
  return last_handle_;
}

std::shared_ptr<PlanState> Registry::find(clfftPlanHandle handle) {
  const std::lock_guard lock(mutex_);
  const auto found = plans_.find(handle);
  require(found != plans_.end(), CLFFT_INVALID_PLAN);
  return found->second;
}

void Registry::remove(clfftPlanHandle handle) {
  const std::lock_guard lock(mutex_);
  require(plans_.erase(handle) != 0, CLFFT_INVALID_PLAN);
}

void Registry::set_up(bool dump_programs) {
  const std::lock_guard lock(mutex_);
  setup_ = setup_from_environment(dump_programs);
}

Setup Registry::setup() {
  const std::lock_guard lock(mutex_);
  return setup_;
}

void Registry::tear_down() {
  const std::lock_guard lock(mutex_);
  plans_.clear();
  setup_ = setup_from_environment(false);
}

}  // namespace clproof::clfft
