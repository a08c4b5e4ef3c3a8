#include "measure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cases/case_context.hpp"
#include "clproof/fft/error.hpp"
#include "libraries.hpp"
#include "text/units.hpp"
#include "transform_checks/peers/cufft.hpp"
#include "transform_checks/timing.hpp"

namespace clproof::bench {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{1} << 20;
constexpr std::byte kPoison{0xFF};  // makes NaNs, where memory might still hold another library's result

void fill(Memory& memory, std::size_t bytes, std::span<const std::byte> block) {
  memory.write(block.first(std::min(block.size(), bytes)));
  for (std::size_t done = block.size(); done < bytes; done *= 2)
    memory.repeat(std::min(done, bytes - done), done);
  memory.finish();
}

std::unique_ptr<Memory> allocate(std::string_view library, const ocl::OpenDevice& device, std::size_t bytes) {
  const Place place = timed_library(library).data;
  if (place == Place::kHost) return memory_on_host(bytes);
  return place == Place::kCuda ? cuda_memory(bytes) : opencl_memory(device, bytes);
}

void check(Entry& entry, const Sample& sample, Memory& output, std::size_t bytes) {
  Findings findings;
  std::vector<std::byte> block(sample.output_bytes);
  const auto judge_at = [&](std::size_t offset) {
    output.read(block, offset);
    sample.judge(block, findings);
  };
  judge_at(0);
  if (const std::size_t blocks = bytes / block.size(); blocks > 1) judge_at((blocks - 1) * block.size());

  const bool has_size = findings.worst && findings.worst->limit > 0;
  if (has_size) entry.error_share = findings.worst->error / findings.worst->limit;
  entry.outcome = Outcome::kTimed;
  if (!findings.failed() && findings.compared > 0) return;
  const bool is_near = has_size && findings.faults.empty() && entry.error_share <= sample.peers_inexact_share;
  entry.outcome = is_near ? Outcome::kInexact : Outcome::kWrong;
  entry.note = has_size
                   ? fmt::format("{} is {:.3g} times its limit", findings.worst->where, entry.error_share)
                   : text::count_of(findings.wrong, "wrong value");
}

Entry take_turn(const ocl::OpenDevice& device, const Workload& workload, const Sample& sample,
                const std::string& library, const Method& method) {
  const auto input = allocate(library, device, workload.input_bytes);
  const auto apart = workload.output_bytes == 0 ? nullptr : allocate(library, device, workload.output_bytes);
  Turn turn{library, device, method.options, *input, apart ? *apart : *input};
  const bool with_own_cache = library == "clproof" && !method.cache_folder.empty();
  turn.options.cache = nullptr;  // the other libraries have none

  std::function<void()> enqueue;
  const auto plan_and_execute = [&] {
    if (with_own_cache) turn.options.cache = std::make_shared<fft::ProgramCache>(method.cache_folder);
    enqueue = nullptr;
    const double planning = seconds_of([&] { enqueue = workload.plan(turn); });
    fill(*input, workload.input_bytes, sample.input);
    if (apart) fill(*apart, workload.output_bytes, std::vector(kBlockBytes, kPoison));
    return planning + seconds_of([&] {
             enqueue();
             input->finish();
           });
  };
  Entry entry;
  if (with_own_cache) std::filesystem::remove_all(method.cache_folder);
  entry.plan_seconds = plan_and_execute();

  // Before the second plan, so that what is judged has just been compiled.
  check(entry, sample, turn.output, apart ? workload.output_bytes : workload.input_bytes);
  if (!entry.has_times()) return entry;
  if (with_own_cache) entry.cached_plan_seconds = plan_and_execute();
  // Any other data would overflow, or decay into slow subnormals, when transformed again and again.
  fill(*input, workload.input_bytes, std::vector<std::byte>(kBlockBytes));
  entry.times = time_on_host(
      enqueue, [&] { input->finish(); }, method.samples);
  return entry;
}

Entry entry_of(const std::function<Entry()>& take) {
  try {
    return take();
  } catch (const SkipCase& refusal) {
    return {Outcome::kRefused, refusal.what()};
  } catch (const fft::Error& refusal) {
    return {Outcome::kRefused, refusal.what()};
  } catch (const std::exception& error) {
    return {Outcome::kFailed, error.what()};
  }
}

}  // namespace

Row measure(const ocl::OpenDevice& device, const Workload& workload,
            const std::vector<std::string>& libraries, const Method& method) {
  const Sample sample = workload.make_sample(device.facts);
  Row row{workload.name, std::max(workload.input_bytes, workload.output_bytes)};
  row.copy = time_on_host(
      copy_kernel(device, row.bytes), [&] { ocl::finish(device.queue.get()); }, method.samples);
  for (const std::string& library : libraries) {
    row.entries.push_back(entry_of([&] { return take_turn(device, workload, sample, library, method); }));
  }
  return row;
}

}  // namespace clproof::bench
