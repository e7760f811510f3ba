cmake_minimum_required(VERSION 3.18)
project(patchify LANGUAGES CXX)

set(PATCHES_OPENVINO ON CACHE STRING "")
add_subdirectory(generated/cpp patches)
target_sources(patches_openvino PRIVATE kernel.cc)
