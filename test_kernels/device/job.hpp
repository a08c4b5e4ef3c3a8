#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clproof/ocl/context.hpp"
#include "tree/node.hpp"

// A kernel on its way to a sandbox, and its results on their way back.
namespace clproof::kernels {

using Bytes = std::vector<unsigned char>;

// `spirv` takes the place of the source unless it is empty.
std::string write_request(const Program& program, const std::string& source, const Bytes& spirv,
                          const std::string& options);

// Builds and launches the kernel. Throws for a failed call or a write outside a buffer.
std::string answer_request(const ocl::OpenDevice& device, const std::string& request);

// The contents of each parameter; none if the compiled kernel does not allow a group of that size.
std::optional<std::vector<Bytes>> read_reply(const std::string& reply);

// The bits of a lane in such contents.
std::uint64_t bits_at(const Bytes& contents, Type type, std::size_t lane);

}  // namespace clproof::kernels
