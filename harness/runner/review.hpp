#pragma once

#include <string>

#include "cases/case_context.hpp"
#include "cases/registry.hpp"
#include "runner/protocol.hpp"

// A failure's review makes its reproducers and runs them. It never changes the verdict.
namespace clproof {

bool needs_review(const Case& test, const CaseResult& result);

// In a worker.
void review(const Case& test, CaseResult failure, CaseContext& context);

// In the supervisor.
void take_review(CaseResult& failure, const Attempt& review);
void forgo_review(CaseResult& failure, const std::string& reason);

}  // namespace clproof
