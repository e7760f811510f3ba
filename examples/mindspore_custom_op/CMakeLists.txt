cmake_minimum_required(VERSION 3.18)
project(patchify LANGUAGES CXX)

set(OPINFER_MINDSPORE ON CACHE STRING "A kernel is of no use without MindSpore")
add_subdirectory(build/generated/cpp opinfer)

include(cpu_kernels.cmake)
add_cpu_kernels(patchify kernel.cc)
