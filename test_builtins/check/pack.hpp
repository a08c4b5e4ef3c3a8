#pragma once

#include <deque>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "cases/case_context.hpp"
#include "check/policy.hpp"
#include "device/program.hpp"

namespace clproof::builtins {

// Why the device cannot run a function in a mode; empty if it can.
std::string obstacle_to(const ocl::DeviceFacts& device, const Function& function, Mode mode);

// Functions that run one after another. They share as few programs as the driver is good at building.
class Pack {
 public:
  // The device can run all of `functions`.
  Pack(const CaseContext& context, std::vector<const Function*> functions, Mode mode, Narrowing narrowing);

  const std::vector<Operation>& operations(const Function& function, Tier phase);

  // Builds it on first use, and drops the one before it in its series. From then on a lost worker leaves its
  // reproducer behind.
  const Program& program(const Operation& operation, CaseContext& context);

  // The text of the program that program() has just returned.
  const ProgramText& text_of(const Operation& operation) const {
    return built_.at(share_of_.at(&operation)->series).text;
  }

 private:
  // The quick phase has programs of its own, where overloads share kernels. Later phases have the same ones.
  enum class Layout { kShared, kSeparate };

  // Programs that are built alike, and needed one after another.
  struct Series {
    Layout layout;
    std::string options;

    bool operator<(const Series& other) const {
      return std::tie(layout, options) < std::tie(other.layout, other.options);
    }
  };
  // What goes into one program.
  struct Share {
    Series series;
    std::vector<Workload> workloads;
    std::size_t overloads = 0;
  };
  struct Built {
    const Share* share = nullptr;
    ProgramText text;
    std::string reproducer;
    std::unique_ptr<Program> program;
  };

  void add(const Workload& workload, Layout layout);
  std::size_t group_size_of(const Share& share) const;

  const ocl::OpenDevice& device_;
  const Settings& settings_;
  DriverHabits habits_;
  std::vector<const Function*> functions_;
  Mode mode_;
  Narrowing narrowing_;
  std::map<Layout, std::map<const Function*, std::vector<Operation>>> operations_;
  std::map<Series, std::deque<Share>> shares_;
  std::map<const Operation*, const Share*> share_of_;
  std::map<Series, Built> built_;
  const Share* in_use_ = nullptr;
};

}  // namespace clproof::builtins
