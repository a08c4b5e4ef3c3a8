#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libraries.hpp"
#include "results.hpp"
#include "text/escape.hpp"
#include "text/units.hpp"

namespace clproof::bench {
namespace {

constexpr int kWidth = 860;
constexpr int kTop = 84;

struct Chart {
  std::string elements;
  int height = 0;
};

std::string mark(std::string_view library, double x, double y) {
  const TimedLibrary& look = timed_library(library);
  return fmt::format(R"(<path d="M{:.1f} {:.1f}{}" {}="{}"/>)", x, y, look.marker,
                     library == "clproof" ? "fill" : "stroke", look.colour) +
         "\n";
}

std::string label(double x, double y, const char* anchor, std::string_view words) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="#222">{}</text>)", x, y + 4,
                     anchor, text::escape_markup(words)) +
         "\n";
}

std::string line(double x, double y, double to_x, double to_y, const char* colour) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}"/>)", x, y, to_x, to_y, colour);
}

// A logarithmic axis between two powers of two.
struct Scale {
  int first;
  int last;

  void include(double value) {
    first = std::min(first, static_cast<int>(std::floor(std::log2(value) + 0.1)));
    last = std::max(last, static_cast<int>(std::ceil(std::log2(value))));
  }

  double share(double value) const { return (std::log2(value) - first) / (last - first); }
};

// Calls visit(row, library, time over the copy's) for each time.
template <class Visit>
void for_each_time(const Results& results, const Visit& visit) {
  for (std::size_t library = results.libraries.size(); library-- > 0;) {
    for (std::size_t row = 0; row < results.rows.size(); ++row) {
      if (results.rows[row].entries[library].has_times())
        visit(row, results.libraries[library], results.rows[row].against_copy(library));
    }
  }
}

Scale scale_of_times(const Results& results) {
  Scale scale{0, 1};
  for_each_time(results, [&](std::size_t, const std::string&, double ratio) { scale.include(ratio); });
  return scale;
}

Chart by_problem(const Results& results) {
  constexpr int kLeft = 230;
  constexpr int kPlotWidth = 600;
  const Scale scale = scale_of_times(results);
  const auto x_of = [&](double ratio) { return kLeft + kPlotWidth * scale.share(ratio); };
  const auto y_of = [](std::size_t row) { return kTop + 17 * static_cast<int>(row); };
  std::string svg;
  for (std::size_t row = 0; row < results.rows.size(); ++row) {
    svg += line(kLeft, y_of(row), kLeft + kPlotWidth, y_of(row), "#eee");
    svg += label(kLeft - 20, y_of(row), "end", results.rows[row].name);
  }
  for (int octave = scale.first; octave <= scale.last; ++octave) {
    const double x = x_of(std::exp2(octave));
    svg += line(x, kTop - 10, x, y_of(results.rows.size()) - 8, "#ccc");
    svg += label(x, kTop - 20, "middle", fmt::format("{}x", std::exp2(octave)));
  }
  for_each_time(results, [&](std::size_t row, const std::string& library, double ratio) {
    svg += mark(library, x_of(ratio), y_of(row));
  });
  return {svg, y_of(results.rows.size()) + 8};
}

// One problem, with a line for each library over the amount of data.
std::string panel(const Results& results, const std::string& title, double left, double top) {
  constexpr int kPlotWidth = 350;
  constexpr int kPlotHeight = 170;
  const Scale times = scale_of_times(results);
  Scale amounts{64, 0};
  for (const Row& row : results.rows) amounts.include(static_cast<double>(row.bytes));
  amounts.last = std::max(amounts.last, amounts.first + 1);
  const auto x_of = [&](std::size_t bytes) {
    return left + kPlotWidth * amounts.share(static_cast<double>(bytes));
  };
  const auto y_of = [&](double ratio) { return top + kPlotHeight * (1 - times.share(ratio)); };
  std::string svg = label(left, top - 16, "start", title);
  for (int octave = times.first; octave <= times.last; ++octave) {
    const double y = y_of(std::exp2(octave));
    svg += line(left, y, left + kPlotWidth, y, "#ccc") +
           label(left - 10, y, "end", fmt::format("{}x", std::exp2(octave)));
  }
  for (int octave = amounts.last; octave >= amounts.first; octave -= (amounts.last - amounts.first + 4) / 5) {
    const std::size_t bytes = std::size_t{1} << octave;
    svg += line(x_of(bytes), top, x_of(bytes), top + kPlotHeight, "#eee");
    svg += label(x_of(bytes), top + kPlotHeight + 16, "middle", text::format_bytes(bytes));
  }
  struct {
    std::string library;
    double x = 0;
    double y = 0;
  } last;
  for_each_time(results, [&](std::size_t row, const std::string& library, double ratio) {
    const double x = x_of(results.rows[row].bytes);
    if (last.library == library) svg += line(last.x, last.y, x, y_of(ratio), timed_library(library).colour);
    last = {library, x, y_of(ratio)};
    svg += mark(library, last.x, last.y);
  });
  return svg;
}

// Neighbouring rows that differ only in a batch at the end of their names.
std::vector<Results> series_of(const Results& results) {
  std::vector<Results> series;
  for (Row row : results.rows) {
    row.name = row.name.substr(0, row.name.rfind(",batch="));
    if (series.empty() || series.back().rows.back().name != row.name ||
        series.back().rows.back().bytes >= row.bytes)
      series.push_back({results.device, results.libraries});
    series.back().rows.push_back(row);
  }
  return series;
}

Chart by_amount(const std::vector<Results>& series) {
  constexpr int kPanelHeight = 240;
  Chart chart;
  int count = 0;
  for (const Results& one : series) {
    const int top = kTop + count / 2 * kPanelHeight;
    chart.elements += panel(one, one.rows.front().name, count++ % 2 == 0 ? 50 : 470, top);
    chart.height = top + kPanelHeight - 36;
  }
  return chart;
}

}  // namespace

std::string to_svg(const Results& results) {
  const std::vector<Results> series = series_of(results);
  const bool has_series = !series.empty() && 2 * series.size() <= results.rows.size();
  const Chart chart = has_series ? by_amount(series) : by_problem(results);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="12" )"
      R"(fill="none" stroke-width="1.5"><rect width="{0}" height="{1}" fill="white"/>)",
      kWidth, chart.height);
  svg += label(10, 14, "start", "Time over that of a copy kernel (less is faster): " + results.device);
  int x = 230;
  for (const std::string& library : results.libraries) {
    svg += mark(library, x, 38) + label(x + 10, 38, "start", library);
    x += 90;
  }
  return svg + chart.elements + "</svg>\n";
}

}  // namespace clproof::bench
