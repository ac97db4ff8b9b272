package display

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/gif"
)

// animatedPNG converts a GIF whose frames are drawn over one another into an
// animated PNG, as the third edition of the PNG specification defines it. A
// browser plays it. Anything else sees a plain PNG of the last frame.
func animatedPNG(file []byte) ([]byte, error) {
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	screen := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	var frames []byte
	for i, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		area := frame.Rect
		changes := image.NewRGBA(area)
		draw.Draw(changes, area, frame, area.Min, draw.Src)

		const hundredths, keep, blendOver = 100, 0, 1
		control := numbers(2*i, area.Dx(), area.Dy(), area.Min.X, area.Min.Y, animation.Delay[i]<<16|hundredths)
		frames = appendChunk(frames, "fcTL", append(control, keep, blendOver))
		frames = appendChunk(frames, "fdAT", append(numbers(2*i+1), compressed(changes)...))
	}

	const bitDepth, withAlpha, forEver = 8, 6, 0
	out := []byte("\x89PNG\r\n\x1a\n")
	out = appendChunk(out, "IHDR", append(numbers(screen.Rect.Dx(), screen.Rect.Dy()), bitDepth, withAlpha, 0, 0, 0))
	out = appendChunk(out, "acTL", numbers(len(animation.Image), forEver))
	out = appendChunk(out, "IDAT", compressed(screen))
	return appendChunk(append(out, frames...), "IEND", nil), nil
}

func numbers(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(v))
	}
	return data
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = append(file, numbers(len(data))...)
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// compressed returns the pixel data of an image whose pixels are each opaque or
// transparent, so that it makes no difference that they are premultiplied.
func compressed(img *image.RGBA) []byte {
	const unfiltered = 0
	var data bytes.Buffer
	w := zlib.NewWriter(&data)
	// A buffer takes every write.
	for y := range img.Rect.Dy() {
		_, _ = w.Write([]byte{unfiltered})
		_, _ = w.Write(img.Pix[y*img.Stride:][:4*img.Rect.Dx()])
	}
	_ = w.Close()
	return data.Bytes()
}
