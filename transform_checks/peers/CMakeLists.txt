clproof_library(clproof_transform_peers
  SOURCES cufft.cpp library.cpp memory.cpp mkl.cpp
  PUBLIC clproof_transform_checks)

# The other libraries are optional.
pkg_check_modules(PEER_CLFFT IMPORTED_TARGET clFFT)
if(PEER_CLFFT_FOUND)
  target_sources(clproof_transform_peers PRIVATE clfft.cpp)
  target_link_libraries(clproof_transform_peers PRIVATE PkgConfig::PEER_CLFFT)
  target_compile_definitions(clproof_transform_peers PRIVATE CLPROOF_HAS_CLFFT)
endif()
find_path(PEER_VKFFT_INCLUDE vkFFT.h PATH_SUFFIXES vkFFT)
if(PEER_VKFFT_INCLUDE)
  target_sources(clproof_transform_peers PRIVATE vkfft.cpp vkfft_application.cpp vkfft_arrays.cpp)
  target_include_directories(clproof_transform_peers SYSTEM PRIVATE ${PEER_VKFFT_INCLUDE})
  target_compile_definitions(clproof_transform_peers PRIVATE CLPROOF_HAS_VKFFT)
  # Optimising the header takes minutes, and its own work is formatting text in the C library.
  set_source_files_properties(vkfft_application.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
