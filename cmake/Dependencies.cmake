# Everything comes from the system. scripts/lib/packages.sh lists the Debian and Ubuntu packages.

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
if(NOT TARGET fmt::fmt)
  find_package(fmt 9 REQUIRED)
endif()

if(CLPROOF_BUILD_PROGRAMS)
  find_package(CLI11 2 REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
endif()

if(with_suites)
  # FFTW (GPL) and MPFR (LGPL) are host references: only test programs may link them.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3 fftw3f fftw3l)
  pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr>=4.2)
  pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef)
endif()

if(CLPROOF_BUILD_TESTS)
  find_package(GTest REQUIRED)
endif()
