#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "cases/random.hpp"
#include "catalog/catalog.hpp"
#include "inputs/stages.hpp"
#include "model/owned_table.hpp"

// Lets tests judge results without a driver.
namespace clproof::builtins {

inline ocl::DeviceFacts capable_device() {
  constexpr cl_device_fp_config kAll = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  return {.version = {3, 0},
          .newest_c_version = {3, 0},
          .float_config = kAll,
          .double_config = kAll,
          .half_config = kAll};
}

// Embedded, and without subnormals, infinities and round-to-nearest.
inline ocl::DeviceFacts weakest_device() {
  ocl::DeviceFacts device = capable_device();
  device.embedded_profile = true;
  device.float_config = device.half_config = CL_FP_ROUND_TO_ZERO;
  return device;
}

inline const std::vector<Function>& all_functions() {
  static const std::vector<Function> kFunctions = [] {
    std::vector<Function> functions;
    for (const Family& family : all_families())
      functions.insert(functions.end(), family.functions.begin(), family.functions.end());
    return functions;
  }();
  return kFunctions;
}

inline const Function& function_named(const std::string& group, Type type) {
  const auto found = std::ranges::find_if(all_functions(), [&](const Function& function) {
    return function.group == group && function.type == type;
  });
  if (found == all_functions().end()) throw std::invalid_argument("there is no " + group);
  return *found;
}

inline float screened_share(Oracle& oracle, const Operation& operation, const Lanes& point,
                            const Lanes& results) {
  const OwnedTable operands(operation.operands, kChunkPoints);
  const OwnedTable got(operation.results, kChunkPoints);
  operands.write(0, point.data());
  got.write(0, results.data());
  Shares shares{};
  oracle.prepare(operands, 1);
  oracle.screen(got, shares);
  return shares[0];
}

inline std::vector<Lanes> points_of(const Operation& operation, const std::vector<Stage>& stages) {
  std::vector<Lanes> points;
  for (const Stage& stage : stages) {
    const OwnedTable table(operation.operands, stage.points);
    Random random(1, stage.name);
    stage.fill(random, 0, stage.points, table);
    for (std::size_t i = 0; i < stage.points; ++i) points.push_back(table.at(i));
  }
  return points;
}

// Up to `count` listed points, and about as many drawn ones.
inline std::vector<Lanes> sample_points(const Operation& operation, const Conditions& conditions,
                                        std::size_t count) {
  const Inputs inputs(operation, conditions, {0, all_bits(operation.operands[0].type)});
  std::vector<Stage> stages = inputs.sweep({count, 0});
  if (conditions.kind != Kind::kSanity) stages.push_back(inputs.listed(count));
  return points_of(operation, stages);
}

}  // namespace clproof::builtins
