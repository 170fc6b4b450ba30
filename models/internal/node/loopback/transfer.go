package loopback

import (
	"time"

	"evbench/models/internal/node/uv"
)

// Reading and writing, as in uv__read and uv__write: https://github.com/libuv/libuv/blob/v1.46.0/src/unix/stream.c
const (
	// libuv reads readSize bytes at a time, and at most readsPerPoll times before it turns to other sockets.
	readSize, readsPerPoll = 64 << 10, 32
	// receiveBuffer is Linux's default tcp_rmem. Whatever goes beyond it waits in the sender's buffer.
	receiveBuffer = 128 << 10
	// unfinished is the result of a write that libuv goes on with when there is room.
	unfinished = "EAGAIN"
)

// A tuning is how Linux has sized the buffers of a connection. It shows only in a transfer that overfills the receive buffer.
type tuning struct {
	// window is how much of it a reader finds before it must wait for the next poll, and capacity how much a writer can leave with the kernel.
	window, capacity int
}

// tunings holds what was measured on an idle loopback interface, and then buffers that have not grown at all.
var tunings = []tuning{{195_557, 3_919_467}, {receiveBuffer - 1, 2_626_560}}

func (n *Network) tuned() tuning {
	if n.tuning == nil {
		n.x.Note("How a transfer of over 128 KiB is cut into reads is up to the kernel. The model tries two ways.")
		n.tuning = &tunings[n.anyOf(len(tunings))]
	}
	return *n.tuning
}

// write returns an error code, unfinished, or "".
func (n *Network) write(s *socket, data []byte) string {
	room := len(data)
	if s.peer != nil && s.inFlight()+len(data) > receiveBuffer {
		room = min(room, max(0, n.tuned().capacity-s.inFlight()))
		if !s.peer.overfilled {
			s.peer.overfilled, s.peer.window = true, n.tuned().window
		}
	}
	fault := n.send(&s.endpoint, data[:room])
	s.unsent = nil
	if fault != "" || room == len(data) {
		n.io.Watch(&s.Descriptor, s.Wanted()&^uv.Writable)
		return fault
	}
	// The kernel reports room again once a third of the buffer is free.
	s.unsent, s.writableBelow = data[room:], n.tuned().capacity*2/3
	n.io.Watch(&s.Descriptor, s.Wanted()|uv.Writable)
	return unfinished
}

func (n *Network) continueWrite(s *socket) {
	if len(s.unsent) == 0 {
		return
	}
	if result := n.write(s, s.unsent); result != unfinished {
		n.account(s)
		n.loop.Notify(&s.Handle, "written", n.x.VM.String(result))
	}
}

// read goes on until a read is short. That tells libuv that there is no more, so the end of the stream waits for the next poll.
func (n *Network) read(s *socket, due uv.Events) {
	for range readsPerPoll {
		if s.Wanted()&uv.Readable == 0 {
			return
		}
		if len(s.unread) == 0 {
			n.readNothing(s)
			return
		}
		if n.readOnce(s) < readSize {
			if due&uv.HungUp != 0 && len(s.unread) == 0 && s.Wanted()&uv.Readable != 0 && !n.x.Has(EndAlwaysPolled) {
				n.setReading(s, false)
				n.loop.Notify(&s.Handle, "end")
			}
			return
		}
	}
}

func (n *Network) readNothing(s *socket) {
	switch {
	case !s.finHeard && s.fault != "":
		n.setReading(s, false)
		n.loop.Notify(&s.Handle, "error", n.x.VM.String(s.takeFault()))
	case s.finHeard || s.reset:
		n.setReading(s, false)
		n.loop.Notify(&s.Handle, "end")
	}
}

// readOnce gives the owner some bytes, and returns how many.
func (n *Network) readOnce(s *socket) int {
	size := min(readSize, len(s.unread))
	if s.window > 0 {
		size = min(size, s.window)
		s.window -= size
	}
	isInner := s.overfilled && s.partlyRead && size < len(s.unread)
	s.partlyRead = size < len(s.unread)
	n.x.VM.AddWork(time.Duration(size) * byteWork)
	printed := n.x.LinesPrinted()
	n.loop.Notify(&s.Handle, "data", n.x.VM.ArrayBuffer(n.receive(&s.endpoint, size)))
	for s.parsing {
		s.parsing = false
		n.loop.Notify(&s.Handle, "parser")
	}
	if isInner && n.x.LinesPrinted() > printed {
		n.x.Unmodelled("printing amid the reads of a transfer of over 128 KiB")
	}
	return size
}
