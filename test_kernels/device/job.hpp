#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/compiler.hpp"
#include "tree/node.hpp"

// A kernel on its way to a sandbox, and its results on their way back.
namespace clproof::kernels {

using Bytes = std::vector<unsigned char>;

std::string write_request(const Program& program, const Build& build);

// Builds and launches the kernel. Throws for a failed call or a write outside a buffer.
std::string answer_request(const CaseContext& context, const std::string& request);

// The contents of each parameter; none if the compiled kernel does not allow a group of that size.
std::optional<std::vector<Bytes>> read_reply(const std::string& reply);

// The bits of a lane in such contents.
std::uint64_t bits_at(const Bytes& contents, Type type, std::size_t lane);

}  // namespace clproof::kernels
