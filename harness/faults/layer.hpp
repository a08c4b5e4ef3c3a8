#pragma once

#include "clproof/ocl/api.hpp"
// The layer's header needs the target version that api.hpp sets.
#include <CL/cl_layer.h>

#include <algorithm>
#include <string>
#include <vector>

#include "faults/fault.hpp"

// An OpenCL layer that makes a sound driver faulty, to show that the suites notice.
namespace clproof::faults {

// The layer's entry points are plain C functions, so they can only find their state here.
struct Layer {
  cl_icd_dispatch next{};
  std::vector<Fault> faults;
};

Layer& layer();

void add_to_log(const std::string& line);

// The first fault of a kind that `applies` to; it is logged as fired.
template <class Predicate>
const Fault* fire(Kind kind, Predicate applies) {
  for (const Fault& fault : layer().faults) {
    if (fault.kind != kind || !applies(fault)) continue;
    add_to_log(fault.arguments[0]);
    return &fault;
  }
  return nullptr;
}

inline bool is_planted(Kind kind) {
  return std::ranges::count(layer().faults, kind, &Fault::kind) != 0;
}

// As a clGet...Info call does.
cl_int answer(const void* bytes, std::size_t size, std::size_t capacity, void* value, std::size_t* size_out);

// Each fills in its entries of the table. The last one wraps those of the others.
void intercept_programs(cl_icd_dispatch& table);
void intercept_launches(cl_icd_dispatch& table);
void intercept_queries(cl_icd_dispatch& table);
void intercept_all_calls(cl_icd_dispatch& table);

}  // namespace clproof::faults
