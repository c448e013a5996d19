# Builds the library with cargo, and gives the targets thymos::thymos (static) and thymos::shared.
cmake_minimum_required(VERSION 3.21)
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(thymos VERSION ${version} LANGUAGES C)

find_program(THYMOS_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" DOC "Rust's cargo")
if(NOT THYMOS_CARGO)
  message(FATAL_ERROR "Thymos is built with cargo, which was not found. Install Rust, or set THYMOS_CARGO.")
endif()
set(THYMOS_PROFILE release CACHE STRING "Cargo's profile: release, or dev, which builds sooner and runs far slower")
set(THYMOS_TARGET "" CACHE STRING "Rust's target triple, when it is not this machine's")
set(THYMOS_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(THYMOS_INSTALL "Install the libraries, the header, and files for CMake and pkg-config" ${PROJECT_IS_TOP_LEVEL})

if(CMAKE_CROSSCOMPILING AND NOT THYMOS_TARGET)
  message(FATAL_ERROR "To cross-compile Thymos, set THYMOS_TARGET to Rust's triple, such as aarch64-linux-android.")
endif()

include(cmake/targets.cmake)
string(REGEX REPLACE "^dev$" debug folder "${THYMOS_PROFILE}")
cmake_path(APPEND THYMOS_TARGET_DIR ${THYMOS_TARGET} ${folder} OUTPUT_VARIABLE built)
thymos_add_targets("${built}" "${built}" "${PROJECT_SOURCE_DIR}/include" GLOBAL)

# It runs on every build, since only cargo knows what is out of date. Cargo can't reach make's job server.
if(THYMOS_TARGET)
  set(triple --target ${THYMOS_TARGET})
endif()
add_custom_target(thymos_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
          "${THYMOS_CARGO}" build --locked --package thymos-c --profile ${THYMOS_PROFILE}
          --target-dir "${THYMOS_TARGET_DIR}" ${triple}
  BYPRODUCTS ${thymos_files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(thymos::thymos thymos_cargo)
add_dependencies(thymos::shared thymos_cargo)

if(THYMOS_INSTALL)
  include(cmake/install.cmake)
endif()
