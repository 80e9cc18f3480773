#include "core/io/files.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "core/base/error.hpp"
#include "core/io/image_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace rl {
namespace {

namespace fs = std::filesystem;

/// While it lives, writes fail past 100 bytes, as on a full disk.
class FullDisk {
public:
    FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit tiny{100, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tiny);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit before_{};
    sighandler_t handler_;
};

}  // namespace

TEST(Files, WritesIntoNewFolders) {
    const ScratchFolder folder;
    writeFile(folder / "a/b/c.txt", std::string_view("x\0y", 3), {});
    EXPECT_EQ(readFile(folder / "a/b/c.txt"), std::string_view("x\0y", 3));
    EXPECT_THAT(listFiles(folder.path()), testing::ElementsAre("a/b/c.txt"));
}

TEST(Files, TwoOutputsCannotBeOneFile) {
    const ScratchFolder folder;
    fs::create_directory_symlink(".", folder / "link");
    EXPECT_THROW(prepareOutputs({folder / "a", folder / "link/a"}, {}), InputError);
    EXPECT_NO_THROW(prepareOutputs({folder / "a", "", "", "/dev/stdout", "/dev/stderr"}, {}));
}

TEST(Files, AFullDiskLeavesTheOldFileAndNothingElse) {
    Image8 image(32, 32, 3);
    for (size_t i = 0; i < image.values.size(); ++i) image.values[i] = static_cast<uint8_t>(i * i / 7);
    for (const char* name : {"a.png", "a.jpg", "a.exr", "a.tif", "a.bmp", "a.tga", "a.hdr", "a.webp", "a.gif", "a.ppm",
                             "a.sgi", "a.jp2", "a.ico"}) {
        const ScratchFolder folder;
        folder.write(name, "old");
        const auto writeOnFullDisk = [&] {
            const FullDisk full;
            writeImage(folder / name, image, {});
        };
        EXPECT_THROW(writeOnFullDisk(), OutputError) << name;
        EXPECT_EQ(readFile(folder / name), "old") << name;
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1) << name;
    }
}

TEST(Files, AKillLeavesTheOldFile) {
    const ScratchFolder folder;
    folder.write("a.txt", "old");
    if (fork() == 0) {
        const FullDisk full;
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        writeFile(folder / "a.txt", std::string(200, 'x'), {});
        std::_Exit(0);
    }
    int status = 0;
    wait(&status);
    EXPECT_EQ(WTERMSIG(status), SIGKILL);
    EXPECT_EQ(readFile(folder / "a.txt"), "old");
    EXPECT_THAT(listFiles(folder.path()), testing::ElementsAre("a.txt"));
}

TEST(Files, AnOutputNeverReplacesAnInputUnderAnyName) {
    const ScratchFolder folder;
    ProtectedInputs inputs;
    inputs.add(folder.write("in/model.obj", "mine"));
    fs::create_symlink(folder / "in/model.obj", folder / "link");
    fs::create_directory_symlink(folder / "in", folder / "alias");
    for (const char* name : {"in/model.obj", "in/../in/./model.obj", "link", "alias/model.obj", "new/../link"}) {
        EXPECT_THROW(writeFile(folder / name, "output", inputs), InputError) << name;
    }
    EXPECT_EQ(readFile(folder / "in/model.obj"), "mine");
}

TEST(Files, RefusesToWriteOverAFolderOrUnderAFile) {
    const ScratchFolder folder;
    folder.write("sub/file", "");
    EXPECT_THROW(writeFile(folder / "sub", "x", {}), OutputError);
    EXPECT_THROW(writeFile(folder / "sub/file/x", "x", {}), OutputError);
}

TEST(Files, AnOpenFileKeepsWhatItHeld) {
    const ScratchFolder folder;
    std::FILE* log = std::fopen(folder.write("log", "old ").c_str(), "a");
    writeFile(fmt::format("/dev/fd/{}", fileno(log)), "new", {});
    std::fclose(log);
    EXPECT_EQ(readFile(folder / "log"), "old new");
}

TEST(Files, ReadsAnEmptyFileButNoFolder) {
    const ScratchFolder folder;
    EXPECT_EQ(readFile(folder.write("empty", "")), "");
    EXPECT_THROW(readFile(folder.path()), InputError);
    EXPECT_THROW(readFile(folder / "absent"), InputError);
}

TEST(Files, KnowsWhatLiesWithinAFolder) {
    EXPECT_TRUE(isWithin("out/a/b.png", "out/"));
    EXPECT_TRUE(isWithin("out", "./out"));
    EXPECT_FALSE(isWithin("out/../b.png", "out"));
    EXPECT_FALSE(isWithin("outer/b.png", "out"));
}

}  // namespace rl
