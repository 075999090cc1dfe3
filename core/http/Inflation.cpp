#include "http/Inflation.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

namespace basquin {

Inflated inflated(std::string_view compressed, size_t maxBytes)
{
    if (compressed.size() < 2)
        return {Inflated::Outcome::Damaged, ""};
    // Some servers send "deflate" without the zlib wrapper that the name promises.
    const auto byte = [&](size_t at) { return static_cast<unsigned char>(compressed[at]); };
    const bool gzip = byte(0) == 0x1f;
    const bool wrapped = gzip || ((byte(0) & 0x0f) == Z_DEFLATED && (byte(0) * 256 + byte(1)) % 31 == 0);
    z_stream stream{};
    inflateInit2(&stream, wrapped ? MAX_WBITS + 32 : -MAX_WBITS);
    stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
    stream.avail_in = static_cast<uInt>(compressed.size());
    Inflated plain;
    std::array<char, 16384> chunk{};
    int status = Z_OK;
    while (status == Z_OK && plain.bytes.size() <= maxBytes) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        plain.bytes.append(chunk.data(), chunk.size() - stream.avail_out);
        if (status == Z_STREAM_END && gzip && stream.avail_in > 0 && *stream.next_in == 0x1f)
            status = inflateReset(&stream); // another member follows
    }
    inflateEnd(&stream);
    if (plain.bytes.size() > maxBytes)
        plain.outcome = Inflated::Outcome::TooLarge;
    else if (status != Z_STREAM_END)
        plain.outcome = Inflated::Outcome::Damaged;
    return plain;
}

} // namespace basquin
