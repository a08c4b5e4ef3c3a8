#include "device/measured_figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "problem/rules.hpp"
#include "problem/words.hpp"

namespace clproof::fft {
namespace {

constexpr std::size_t kMostBytes = 4 << 10;
constexpr double kLeastValue = 1e-9;
constexpr double kMostValue = 1e12;

std::vector<MeasuredFigure> figures_of(CpuFigures& cpu) {
  return {{"launch_bytes", &cpu.launch_bytes, MeasuredFigure::kLaunch},
          {"bytes_per_instruction", &cpu.bytes_per_instruction},
          {"sweep_instructions", &cpu.sweep_instructions},
          {"near_miss_instructions", &cpu.miss_instructions.front()},
          {"far_miss_instructions", &cpu.miss_instructions.back()},
          {"transpose_instructions", &cpu.transpose_instructions},
          {"vector_instructions", &cpu.vector_instructions}};
}

std::vector<MeasuredFigure> figures_of(GpuFigures& gpu) {
  return {{"launch_bytes", &gpu.launch_bytes, MeasuredFigure::kLaunch},
          {"float_time", &gpu.instruction_time.front()},
          {"double_time", &gpu.instruction_time.back()},
          {"exchange_time", &gpu.exchange_time},
          {"copy_time", &gpu.copy_time},
          {"read_16", &gpu.read_times[1]},
          {"read_32", &gpu.read_times[2]},
          {"read_64", &gpu.read_times[3]},
          {"read_128", &gpu.read_times[4]},
          {"write_16", &gpu.write_times[1]},
          {"write_32", &gpu.write_times[2]},
          {"write_64", &gpu.write_times[3]},
          {"write_128", &gpu.write_times[4]},
          {"misaligned_time", &gpu.misaligned_time},
          {"lone_item_slowdown", &gpu.lone_item_slowdown},
          {"latency_bytes", &gpu.latency_bytes}};
}

}  // namespace

std::vector<MeasuredFigure> measured_figures(Target& target) {
  if (target.schedule == Schedule::kCpu) return figures_of(target.profile.cpu);
  std::vector<MeasuredFigure> figures = figures_of(target.profile.gpu);
  FusionFigures& fusion = target.profile.fusion;
  if (fusion.cache_bytes == 0) return figures;
  figures.insert(figures.end(), {{"in_place_share", &fusion.in_place_share, MeasuredFigure::kOfFusion},
                                 {"dropped_share", &fusion.dropped_share, MeasuredFigure::kOfFusion},
                                 {"written_share", &fusion.written_share, MeasuredFigure::kOfFusion}});
  return figures;
}

std::string figures_text(Target target) {
  std::vector<std::string> words;
  for (const MeasuredFigure& figure : measured_figures(target))
    words.push_back(fmt::format("{}={:.3g}", figure.name, *figure.value));
  return fmt::format("{}", fmt::join(words, ","));
}

Target with_figures(Target target, std::string_view text) {
  require_valid(text.size() <= kMostBytes, "the profile is longer than 4 KiB");
  Words words(text);
  for (const MeasuredFigure& figure : measured_figures(target)) {
    const std::optional<std::string_view> number = words.take_value(figure.name);
    if (!number) continue;
    *figure.value = parse_number<double>(*number);
    if (!(*figure.value >= kLeastValue && *figure.value <= kMostValue))
      refuse_word(*number, "is not between 1e-9 and 1e12");
  }
  words.refuse_leftovers("this device's profile");
  return target;
}

}  // namespace clproof::fft
