#include "cli/program.hpp"
#include "os/process.hpp"

namespace clproof::cli {

std::filesystem::path shared_data_folder() {
  return std::filesystem::weakly_canonical(os::program_folder().parent_path() / "share" / "clproof");
}

}  // namespace clproof::cli
