cmake_minimum_required(VERSION 4.4)
project(reflectlab VERSION 0.3.0 LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "reflectlab needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Set CXX, and see docs/install.md.")
endif()

option(REFLECTLAB_WERROR "Treat compiler warnings as errors" OFF)
option(REFLECTLAB_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and the scan would read each source twice.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_BUILD_RPATH $ORIGIN)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

include(cmake/Dependencies.cmake)
include(cmake/Runtime.cmake)
include(cmake/Modules.cmake)
include(cmake/Embed.cmake)
include(cmake/Identity.cmake)

add_subdirectory(core)
add_subdirectory(cli)
include(cmake/Install.cmake)
if(REFLECTLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
