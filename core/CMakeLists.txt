# A module links only to modules above it.
reflectlab_module(base glm::glm spdlog::spdlog PkgConfig::xxhash Threads::Threads)
reflectlab_module(options rl_base PkgConfig::toml)
reflectlab_module(image rl_base)
target_compile_options(rl_image PRIVATE $<$<CONFIG:Release>:-O3> -fopenmp-simd -fno-math-errno -fno-trapping-math)
reflectlab_module(gl rl_options rl_image glad PkgConfig::EGL)
reflectlab_module(scene rl_options rl_image embree meshoptimizer::meshoptimizer)
reflectlab_module(render rl_gl rl_scene)
reflectlab_module(reflections rl_render)
reflectlab_module(post rl_reflections)
reflectlab_module(pipeline rl_post)
reflectlab_module(io rl_scene assimp::assimp PkgConfig::draco PkgConfig::codecs nlohmann_json::nlohmann_json)
reflectlab_module(workflows rl_pipeline rl_io PkgConfig::stb)

# rl_io loads this at run time, from beside the programs or from where Install.cmake puts it.
add_library(reflectlab-oiio MODULE oiio/module.cpp)
target_link_libraries(reflectlab-oiio PRIVATE reflectlab_flags glm::glm fmt::fmt PkgConfig::OpenImageIO)
target_link_options(reflectlab-oiio PRIVATE LINKER:--no-undefined)
set_target_properties(reflectlab-oiio PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(rl_io PRIVATE REFLECTLAB_OIIO_MODULE="$<TARGET_FILE_NAME:reflectlab-oiio>")
add_dependencies(rl_io reflectlab-oiio)

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/configs/presets/* ${PROJECT_SOURCE_DIR}/core/workflows/viewer/*
     ${PROJECT_SOURCE_DIR}/configs/scenes/* ${PROJECT_SOURCE_DIR}/configs/suite.toml)
list(FILTER embedded EXCLUDE REGEX "\\.(pyc?|[ch]pp)$")
foreach(name IN LISTS embedded)
  list(APPEND resources ${name} ${PROJECT_SOURCE_DIR}/${name})
endforeach()
list(APPEND resources fonts/regular.ttf ${FONT_DIR}/DejaVuSans.ttf fonts/bold.ttf ${FONT_DIR}/DejaVuSans-Bold.ttf)
reflectlab_embed(rl_base ${resources})
