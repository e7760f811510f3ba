# The tests' libraries, over the generated one. The folder `generated` is put beside this file.
cmake_minimum_required(VERSION 3.18)
project(probe LANGUAGES CXX)

add_compile_options(-Wall -Wextra -Werror)
add_subdirectory(generated/cpp opinfer)
add_library(probe SHARED probe.cc)
target_link_libraries(probe PRIVATE opinfer)

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/generated/cpp/src/layer")
  include(cpu_kernels.cmake)
  add_cpu_kernels(fixtures fixtures.cc)
endif()
