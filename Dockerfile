# reflectlab for NVIDIA's container runtime. Without a GPU, it renders in software. See docs/install.md.
#   docker build -t reflectlab .
#   docker run --rm --gpus all reflectlab reflectlab devices

# Both stages must be the same release of Debian, since the package depends on that release's libraries.
FROM gcc:16-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends pipx \
    && pipx install --global 'cmake==4.4.*'
WORKDIR /source
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build package
COPY . .
RUN scripts/package deb

FROM debian:trixie-slim
# NVIDIA's driver links to libXext, even where there is no display.
RUN --mount=from=build,source=/source/build,target=/build \
    apt-get update && apt-get install -y --no-install-recommends /build/reflectlab_*.deb libxext6 \
    && rm -r /var/lib/apt/lists/*
# The runtime mounts the EGL driver only for the "graphics" capability, and not always with its vendor file.
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=graphics,utility
RUN echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}' \
    >/usr/share/glvnd/egl_vendor.d/10_nvidia.json
WORKDIR /work
CMD ["reflectlab", "--help"]
