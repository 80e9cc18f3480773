find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(assimp REQUIRED)
if(assimp_VERSION VERSION_LESS 5.2)  # Its package would refuse 6 when asked for 5.2.
  message(FATAL_ERROR "reflectlab needs assimp 5.2 or later, but found ${assimp_VERSION}.")
endif()
find_package(meshoptimizer REQUIRED)
# Debian 13's draco.pc has relative paths, so the library is sought directly.
find_library(DRACO_LIBRARY draco REQUIRED)
find_package(embree REQUIRED)
target_compile_definitions(embree INTERFACE REFLECTLAB_EMBREE=${embree_VERSION_MAJOR})
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET spng libjpeg libgif libwebp libwebpdemux)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-ft cairo-pdf)
pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_path(FONT_DIR DejaVuSans-Bold.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu REQUIRED)

# glad writes the OpenGL loader. --reproducible takes the registry from the package, not the network.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.5
          --extensions GL_EXT_texture_filter_anisotropic,GL_ARB_shader_viewport_layer_array
          --out-path ${glad_dir} c 2>/dev/null
  COMMENT "Generating the OpenGL loader")
add_library(glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_dir}/include)
