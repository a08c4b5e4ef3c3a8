#pragma once

#include <cstddef>

// The standard input, output and error of this process.
namespace clproof::os {

constexpr int kStandardInput = 0;
constexpr int kStandardOutput = 1;
constexpr int kStandardError = 2;

// Opens /dev/null in place of each closed one. Otherwise the next file to be opened would get its number, and
// with it all that is printed.
void fill_closed_standard_streams();

bool output_is_terminal();

// 80 if the terminal does not say.
std::size_t terminal_columns();

// Whether a write to standard output would have to wait for its reader.
bool output_is_backed_up();

}  // namespace clproof::os
