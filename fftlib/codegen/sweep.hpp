#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "codegen/stages.hpp"

// What a kernel does to a line that it holds in its own memory, in a form that both schedules can run.
namespace clproof::fft {

struct LineReader {
  Load get;  // the line as the sweep before left it

  // Evaluates a table that differs from line to line. The CPU schedule has several lines in one value.
  std::function<Complex(Kernel&, const Point&, const Load& table)> per_line;
};

// For speed alone: from index `first` on, neighbouring jobs put runs of `length` neighbouring points, and a
// run starts `period` after the one before. Without a period they put any.
struct Runs {
  std::size_t length = 1;
  std::size_t period = 0;
  std::size_t first = 0;
};

// Independent jobs that between them replace the line. No job sees what another of the same sweep writes.
struct Sweep {
  std::size_t jobs = 1;
  std::size_t width = 1;  // the values that a job holds
  double cost = 0;        // instructions for each of them
  std::function<std::vector<Complex>(Kernel&, const Point& job, const LineReader&)> compute;
  std::function<void(Kernel&, const Point& job, const std::vector<Complex>&, const Store& put)> write;
  Runs puts;

  // Where it is that plain: the points that `compute` gets, in their order.
  std::function<std::vector<Point>(const Point& job)> gets;
};

// The first sweep gets each input once, and the last puts each output once, so a schedule may connect them
// straight to the load and the store.
struct LineProgram {
  std::string name;         // an identifier
  std::string description;  // for people
  std::size_t inputs = 1;
  std::size_t outputs = 1;
  std::size_t slots = 1;  // that the line needs on the way
  std::vector<Sweep> sweeps;

  // Instead, the line must be copied in and out, and slot 0 keeps its value through sweeps that do not put
  // it.
  bool keeps_first_slot = false;

  std::size_t lanes = 0;  // that its sweeps need on the CPU schedule; 0: any

  // For speed alone: the line is a matrix of this width, and whether neighbouring jobs of its first sweep get
  // points that are far apart, or those of its last put such points.
  std::size_t row_length = 0;
  bool gathers_input = false;
  bool scatters_output = false;

  bool has_known_ends = false;  // its Input or Output has jobs only where the two above say so
};

// The same sweep through other stages.
Sweep getting_through(Sweep sweep, const std::function<Load(const Load&)>& wrap);
Sweep putting_through(Sweep sweep, const std::function<Store(const Store&)>& wrap);

// The program without keeps_first_slot, for the GPU schedule alone: its first sweep takes point 0 to slot 0,
// where it stays since that schedule works in place, and its last takes it on.
LineProgram carrying_first_point(LineProgram program);

}  // namespace clproof::fft
