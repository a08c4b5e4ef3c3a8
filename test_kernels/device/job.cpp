#include "device/job.hpp"

#include <nlohmann/json.hpp>

#include <cstring>
#include <optional>

#include "cases/guarded_buffer.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "tree/printer.hpp"

namespace clproof::kernels {
namespace {

using Json = nlohmann::json;

// The host and the device are little-endian, as in the other suites.
Bytes bytes_of(const Parameter& parameter) {
  const std::size_t size = parameter.type.lane_bytes();
  Bytes bytes(parameter.lanes.size() * size);
  for (std::size_t k = 0; k < parameter.lanes.size(); ++k) {
    const Lane& lane = parameter.lanes[k];
    const std::uint64_t bits =
        parameter.type.is_real() ? encode(parameter.type.scalar, lane.real.low) : lane.bits;
    std::memcpy(&bytes[k * size], &bits, size);
  }
  return bytes;
}

}  // namespace

std::string write_request(const Program& program, const Build& build) {
  Json job{{"source", build.source},
           {"spirv", build.spirv},
           {"options", build.options},
           {"parameters", Json::array()}};
  for (std::size_t k = 0; k < program.launch.dimensions; ++k) {
    job["local"].push_back(program.launch.group.at(k));
    job["global"].push_back(program.launch.group.at(k) * program.launch.groups.at(k));
  }
  job["group_size"] = program.launch.group_size();
  for (const Parameter& parameter : program.parameters)
    job["parameters"].push_back(
        {{"is_buffer", parameter.space != Space::kPrivate}, {"bytes", bytes_of(parameter)}});
  return job.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string answer_request(const CaseContext& context, const std::string& request) {
  const ocl::OpenDevice& device = context.device;
  const Json job = Json::parse(request);
  const Build build{job.at("source"), job.at("options"), job.at("spirv")};
  const ocl::Kernel kernel =
      ocl::create_kernel(Compiler(device, context.settings).build(device.context.get(), build), kKernelName);
  if (ocl::kernel_work_group_limit(kernel, device.id) < job.at("group_size")) return "null";

  std::vector<Bytes> contents;
  std::vector<std::optional<GuardedBuffer>> buffers;
  for (const Json& parameter : job.at("parameters")) {
    const auto index = static_cast<cl_uint>(contents.size());
    const Bytes& bytes = contents.emplace_back(parameter.at("bytes").get<Bytes>());
    std::optional<GuardedBuffer>& buffer = buffers.emplace_back();
    if (parameter.at("is_buffer")) {
      buffer.emplace(device, "buffer", std::as_bytes(std::span(bytes)));
      ocl::set_argument(kernel, index, buffer->get());
    } else {
      ocl::check(clSetKernelArg(kernel.get(), index, bytes.size(), bytes.data()), "clSetKernelArg");
    }
  }
  ocl::wait(ocl::launch(device.queue.get(), kernel, {job.at("global"), job.at("local")}));

  Findings stray;
  for (std::size_t k = 0; k < buffers.size(); ++k) {
    if (!buffers[k]) continue;
    contents[k] = buffers[k]->read_all<unsigned char>();
    buffers[k]->check_guards(stray);
  }
  if (!stray.faults.empty()) throw std::runtime_error(stray.faults.front());
  return Json(contents).dump();
}

std::optional<std::vector<Bytes>> read_reply(const std::string& reply) {
  const Json json = Json::parse(reply);
  return json.is_null() ? std::nullopt : std::optional(json.get<std::vector<Bytes>>());
}

std::uint64_t bits_at(const Bytes& contents, Type type, std::size_t lane) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &contents.at(lane * type.lane_bytes()), type.lane_bytes());
  return bits;
}

}  // namespace clproof::kernels
