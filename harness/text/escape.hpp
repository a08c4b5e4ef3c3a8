#pragma once

#include <string>
#include <string_view>
#include <vector>

// Device names, build logs and arguments are untrusted. These keep them text wherever they are written.
namespace clproof::text {

// Valid UTF-8 that a terminal only displays: other bytes, and controls but newline and tab, become \xNN.
std::string printable(std::string_view text);

// printable(), with newlines and tabs escaped too.
std::string printable_line(std::string_view text);

// For element content and quoted attributes of XML and HTML.
std::string escape_markup(std::string_view text);

// A command line that a shell splits into exactly these words.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace clproof::text
