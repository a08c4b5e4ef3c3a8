#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "results.hpp"
#include "text/escape.hpp"

namespace clproof::bench {
namespace {

constexpr int kLeft = 230;
constexpr int kPlotWidth = 600;
constexpr int kRight = 30;
constexpr int kTop = 84;
constexpr int kRowHeight = 17;

// Each library has a shape of its own, so that the chart reads without colour too.
struct Marker {
  const char* library;
  const char* path;
  const char* style;
};

constexpr auto kMarkers = std::to_array<Marker>({
    {"clfft", "m-4-4l8 8m0-8l-8 8", R"(stroke="#777")"},
    {"fftw", "m0-5l5 9h-10z", R"(stroke="#aa4499")"},
    {"vkfft", "m0-5l5 5l-5 5l-5-5z", R"(stroke="#d55e00")"},
    {"cufft", "m-4-4h8v8h-8z", R"(stroke="#009e73")"},
    {"clproof", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", R"(fill="#0050b0")"},
});

std::string draw(const Marker& marker, double x, int y) {
  return fmt::format(R"(<path d="M{:.1f} {}{}" {}/>)", x, y, marker.path, marker.style) + "\n";
}

std::string label(double x, int y, const char* anchor, std::string_view words) {
  return fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="{}" fill="#222">{}</text>)", x, y + 4, anchor,
                     text::escape_markup(words)) +
         "\n";
}

// A logarithmic axis between two powers of two.
struct Scale {
  int first = 0;
  int last = 1;

  explicit Scale(const Results& results) {
    for (const Row& row : results.rows) {
      for (std::size_t library = 0; library < row.entries.size(); ++library) {
        if (!row.entries[library].has_times()) continue;
        const double octave = std::log2(row.against_copy(library));
        first = std::min(first, static_cast<int>(std::floor(octave + 0.1)));
        last = std::max(last, static_cast<int>(std::ceil(octave)));
      }
    }
  }

  double x_of(double ratio) const { return kLeft + kPlotWidth * (std::log2(ratio) - first) / (last - first); }
};

int y_of(std::size_t row) {
  return kTop + kRowHeight * static_cast<int>(row);
}

std::string grid(const Results& results, const Scale& scale) {
  std::string svg;
  for (std::size_t row = 0; row < results.rows.size(); ++row) {
    svg += fmt::format(R"(<path d="M{} {}h{}" stroke="#eee"/>)", kLeft, y_of(row), kPlotWidth);
    svg += label(kLeft - 20, y_of(row), "end", results.rows[row].name);
  }
  for (int octave = scale.first; octave <= scale.last; ++octave) {
    const double x = scale.x_of(std::exp2(octave));
    svg += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#ccc"/>)", x, kTop - 10,
                       y_of(results.rows.size()) - 8);
    svg += label(x, kTop - 20, "middle", fmt::format("{}x", std::exp2(octave)));
  }
  return svg;
}

}  // namespace

std::string to_svg(const Results& results) {
  const Scale scale(results);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="12" )"
      R"(fill="none" stroke-width="1.5"><rect width="{0}" height="{1}" fill="white"/>)",
      kLeft + kPlotWidth + kRight, y_of(results.rows.size()) + 8);
  svg += label(10, 14, "start", "Time over that of a copy kernel (left is faster): " + results.device);
  svg += grid(results, scale);
  int legend_x = kLeft;
  for (const Marker& marker : kMarkers) {
    const std::size_t library =
        std::ranges::find(results.libraries, marker.library) - results.libraries.begin();
    if (library == results.libraries.size()) continue;
    svg += draw(marker, legend_x, 38) + label(legend_x + 10, 38, "start", marker.library);
    legend_x += 90;
    for (std::size_t index = 0; index < results.rows.size(); ++index) {
      const Row& row = results.rows[index];
      if (row.entries[library].has_times())
        svg += draw(marker, scale.x_of(row.against_copy(library)), y_of(index));
    }
  }
  return svg + "</svg>\n";
}

}  // namespace clproof::bench
