package chrome

import (
	"context"
	"errors"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"evbench/programs"
)

var errClosed = errors.New("the Chrome driver is closed")

// warmUp takes the probe through its common paths, so that no counted trial pays for compiling them.
const warmUp = `console.log('%s', Date.now(), performance.now(), Math.random(), { a: ['b'] });
clearTimeout(setTimeout(() => {}));
setTimeout(() => scheduler.postTask(() => console.log('done')));`

// A pool keeps the browser and its idle windows. It starts the browser on first
// use, and again after it has died.
type pool struct {
	ctx    context.Context
	binary string
	// without names features of Chrome to turn off.
	without []string

	mu      sync.Mutex
	browser *browser
	idle    []*window
}

// running returns the live browser.
func (p *pool) running() (*browser, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ctx.Err() != nil {
		return nil, context.Cause(p.ctx)
	}
	if p.browser != nil && p.browser.ctx.Err() == nil {
		return p.browser, nil
	}
	err := p.closeBrowser()
	if err == nil {
		p.browser, err = launch(p.ctx, p.binary, p.without)
	}
	return p.browser, err
}

// take returns the window used last, which is the warmest, or opens one.
func (p *pool) take(ctx context.Context, b *browser) (*window, error) {
	if b.ctx.Err() != nil {
		return nil, errBrowserGone
	}
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		w := p.idle[last]
		p.idle = p.idle[:last]
		p.mu.Unlock()
		return w, nil
	}
	p.mu.Unlock()
	w, err := b.openWindow()
	if err != nil {
		return nil, err
	}
	s := newSite(&programs.Program{Path: "warm-up.js", Source: warmUp})
	err = w.show(ctx, newLoad(s, s.plan(startLimit)))
	if err == nil {
		// Or history.back would leave the page.
		_, err = cdp.Call(ctx, w.tab, page.ResetNavigationHistory, cdp.Empty{})
	}
	if err != nil {
		go w.close()
		return nil, err
	}
	return w, nil
}

func (p *pool) put(w *window) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.browser == p.browser {
		p.idle = append(p.idle, w)
	}
}

func (p *pool) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closeBrowser()
}

func (p *pool) closeBrowser() error {
	b := p.browser
	p.browser, p.idle = nil, nil
	if b == nil {
		return nil
	}
	return b.close()
}
