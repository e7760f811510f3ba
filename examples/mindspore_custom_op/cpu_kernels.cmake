# add_cpu_kernels(NAME SOURCE...) makes a library of MindSpore CPU kernels. Loading it loads
# `opinfer` too, and so registers the kernels and their infer functions together.
function(add_cpu_kernels name)
  get_target_property(mindspore opinfer MINDSPORE_ROOT)
  find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
  # The wheel's headers include this one, but it is not in the wheel.
  set(missing "${CMAKE_CURRENT_BINARY_DIR}/missing")
  file(CONFIGURE OUTPUT "${missing}/common/log_adapter.h" CONTENT "#include \"utils/log_adapter.h\"\n")

  set(folders ops ops/include ccsrc ccsrc/include core/mindrt core/mindrt/include)
  list(TRANSFORM folders PREPEND "${mindspore}/include/mindspore/")
  add_library(${name} SHARED ${ARGN})
  target_include_directories(${name} SYSTEM PRIVATE ${folders} "${missing}" ${Python3_INCLUDE_DIRS})
  target_link_libraries(${name} PRIVATE
    opinfer
    "${mindspore}/lib/libmindspore_hardware_abstract.so"
    "${mindspore}/lib/plugin/libmindspore_ops_cpu.so")
endfunction()
