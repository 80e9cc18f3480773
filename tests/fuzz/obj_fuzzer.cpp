#include "core/io/model/obj_repair.hpp"
#include "core/io/model/text_repair.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

/// The input is both the OBJ file and its library, since each ignores the other's statements. It is also
/// given to the repairs of other text formats.
void rl::fuzz(std::string_view input) {
    static const ScratchFolder folder;
    if (input.find_first_of("/\\%") != std::string_view::npos) return;  // Paths must stay in the folder.
    folder.write("model/a.mtl", input);
    LoadRecord record;
    repairObj(folder.write("model/a.obj", input), record);
    repairCollada(input);
    repairStl(input);
}
