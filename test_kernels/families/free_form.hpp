#pragma once

#include "families/author.hpp"

// The families whose kernels are drawn statement by statement. Each writes a whole kernel.
namespace clproof::kernels {

void write_expressions(Author& author);
void write_constants(Author& author);
void write_reals(Author& author);
void write_control_flow(Author& author);
void write_aggregates(Author& author);
void write_barriers(Author& author);
void write_atomics(Author& author);
void write_work_group_functions(Author& author);
void write_sub_group_functions(Author& author);

}  // namespace clproof::kernels
