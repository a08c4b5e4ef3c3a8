#pragma once

#include "cases/registry.hpp"

// Each adds some groups of cases; docs/fft-tests.md describes them.
namespace clproof::fft_checks {

void add_fixed_cases(Registry& registry);
void add_drawn_cases(Registry& registry);
void add_planner_cases(Registry& registry);
void add_property_cases(Registry& registry);
void add_concurrency_cases(Registry& registry);
void add_checksum_cases(Registry& registry);
void add_wide_address_cases(Registry& registry);
void add_huge_cases(Registry& registry);

}  // namespace clproof::fft_checks
