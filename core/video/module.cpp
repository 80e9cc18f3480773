extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <algorithm>
#include <memory>

#include "core/base/error.hpp"
#include "core/report/video.hpp"

namespace rl {
namespace {

void require(int status) {
    if (status >= 0) return;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    throw OutputError("cannot encode the video: {}", av_make_error_string(reason.data(), reason.size(), status));
}

template <class T, void (*Free)(T**)>
using Owned = std::unique_ptr<T, decltype([](T* object) { Free(&object); })>;

/// Frees the bytes that were written to memory, too.
void freeContainer(AVFormatContext** container) {
    uint8_t* bytes = nullptr;
    if ((*container)->pb != nullptr) avio_close_dyn_buf((*container)->pb, &bytes);
    av_free(bytes);
    avformat_free_context(*container);
}

/// To BT.709's limited range, with one pair of chroma values for 2x2 pixels.
void convert(const Image8& image, AVFrame& frame) {
    for (int y = 0; y < frame.height; y += 2) {
        for (int x = 0; x < frame.width; x += 2) {
            vec2 chroma(0);
            for (const ivec2 at : {ivec2(x, y), ivec2(x + 1, y), ivec2(x, y + 1), ivec2(x + 1, y + 1)}) {
                const uint8_t* pixel = image.pixel(std::min(at.x, image.width - 1), std::min(at.y, image.height - 1));
                const vec3 color = vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
                const float luma = luminance(color);
                frame.data[0][at.y * frame.linesize[0] + at.x] = static_cast<uint8_t>(std::lround(16 + 219 * luma));
                chroma += 0.25F * vec2((color.b - luma) / 1.8556F, (color.r - luma) / 1.5748F);
            }
            for (int plane = 1; plane <= 2; ++plane) {
                frame.data[plane][y / 2 * frame.linesize[plane] + x / 2] =
                    static_cast<uint8_t>(std::lround(128 + 224 * chroma[plane - 1]));
            }
        }
    }
}

class VideoWriter {
public:
    VideoWriter(const Video& video, ivec2 size) {
        AVFormatContext* container = nullptr;
        require(avformat_alloc_output_context2(&container, nullptr, video.format.c_str(), nullptr));
        container_.reset(container);
        openEncoder(video, (size + 1) / 2 * 2);
        stream_ = avformat_new_stream(container, nullptr);
        if (stream_ == nullptr || !frame_ || !packet_) throw std::bad_alloc();
        stream_->time_base = encoder_->time_base;
        stream_->avg_frame_rate = encoder_->framerate;
        require(avcodec_parameters_from_context(stream_->codecpar, encoder_.get()));
        require(avio_open_dyn_buf(&container->pb));
        require(avformat_write_header(container, nullptr));
        frame_->format = encoder_->pix_fmt;
        frame_->width = encoder_->width;
        frame_->height = encoder_->height;
        frame_->pts = 0;
        require(av_frame_get_buffer(frame_.get(), 0));
    }

    void add(const Image8& image) {
        require(av_frame_make_writable(frame_.get()));
        convert(image, *frame_);
        send(frame_.get());
        ++frame_->pts;
    }

    std::string finish() {
        send(nullptr);
        require(av_write_trailer(container_.get()));
        uint8_t* bytes = nullptr;
        const int count = avio_get_dyn_buf(container_->pb, &bytes);
        return {reinterpret_cast<const char*>(bytes), static_cast<size_t>(count)};
    }

private:
    void openEncoder(const Video& video, ivec2 size) {
        const bool webm = video.format == "webm";
        const char* name = webm ? "libvpx-vp9" : "libx264";
        const AVCodec* codec = avcodec_find_encoder_by_name(name);
        if (codec == nullptr) throw OutputError("cannot encode the video: this system's FFmpeg lacks {}", name);
        encoder_.reset(avcodec_alloc_context3(codec));
        if (!encoder_) throw std::bad_alloc();
        encoder_->width = size.x;
        encoder_->height = size.y;
        encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
        encoder_->framerate = av_d2q(video.framesPerSecond, 100000);
        encoder_->time_base = av_inv_q(encoder_->framerate);
        encoder_->colorspace = AVCOL_SPC_BT709;
        encoder_->color_primaries = AVCOL_PRI_BT709;
        encoder_->color_trc = AVCOL_TRC_IEC61966_2_1;
        encoder_->color_range = AVCOL_RANGE_MPEG;
        encoder_->bit_rate = 0;
        encoder_->thread_count = 0;
        encoder_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        // The quality is high, since noise and flicker are what these videos are watched for.
        require(av_opt_set(encoder_->priv_data, "crf", webm ? "15" : "12", 0));
        require(av_opt_set(encoder_->priv_data, webm ? "cpu-used" : "preset", webm ? "5" : "fast", 0));
        require(avcodec_open2(encoder_.get(), codec, nullptr));
    }

    /// Null drains the encoder.
    void send(const AVFrame* frame) {
        require(avcodec_send_frame(encoder_.get(), frame));
        for (;;) {
            const int status = avcodec_receive_packet(encoder_.get(), packet_.get());
            if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
            require(status);
            packet_->duration = 1;
            av_packet_rescale_ts(packet_.get(), encoder_->time_base, stream_->time_base);
            require(av_interleaved_write_frame(container_.get(), packet_.get()));
        }
    }

    Owned<AVFormatContext, freeContainer> container_;
    Owned<AVCodecContext, avcodec_free_context> encoder_;
    Owned<AVFrame, av_frame_free> frame_{av_frame_alloc()};
    Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
    AVStream* stream_ = nullptr;
};

}  // namespace

void reflectlabEncodeVideo(const Video& video, std::string& bytes) {
    av_log_set_level(AV_LOG_QUIET);
    const Image8 first = video.frame(0);
    VideoWriter writer(video, first.size());
    writer.add(first);
    for (size_t index = 1; index < video.frameCount; ++index) writer.add(video.frame(index));
    bytes = writer.finish();
}

}  // namespace rl
