package drivers

import (
	"os"
	"path/filepath"
)

// places lists where to look for a runtime, best first: names on PATH, then
// whole paths. It is nil for an unknown kind.
func places(kind, goos string) []string {
	switch kind {
	case Chrome:
		// The headless shell starts and navigates faster than a full browser.
		return append([]string{
			"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser",
			"google-chrome", "google-chrome-stable", "chrome",
		}, chromePlaces(goos)...)
	case Node:
		paths := append([]string{"node", "nodejs"}, under(home(), ".volta/bin/node")...)
		if goos == "windows" {
			return append(paths, under(os.Getenv("ProgramFiles"), "nodejs/node")...)
		}
		return append(paths, "/usr/local/bin/node", "/opt/homebrew/bin/node", "/usr/bin/node", "/snap/bin/node")
	case Deno, Bun:
		paths := append([]string{kind}, under(home(), "."+kind+"/bin/"+kind)...)
		if goos == "windows" {
			return paths
		}
		return append(paths, "/usr/local/bin/"+kind, "/opt/homebrew/bin/"+kind)
	}
	return nil
}

func chromePlaces(goos string) []string {
	var paths []string
	switch goos {
	case "windows":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			paths = append(paths, under(os.Getenv(root),
				"Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe")...)
		}
	case "darwin":
		for _, root := range []string{"/", home()} {
			paths = append(paths, under(root,
				"Applications/Chromium.app/Contents/MacOS/Chromium",
				"Applications/Google Chrome.app/Contents/MacOS/Google Chrome")...)
		}
	default:
		paths = []string{"/usr/bin/chromium", "/usr/bin/google-chrome", "/opt/google/chrome/chrome", "/snap/bin/chromium"}
	}
	return paths
}

// under joins each path to a root, and gives none when the root is unknown.
func under(root string, paths ...string) []string {
	if root == "" {
		return nil
	}
	joined := make([]string, len(paths))
	for i, path := range paths {
		joined[i] = filepath.Join(root, path)
	}
	return joined
}

func home() string {
	folder, _ := os.UserHomeDir() // With no home folder there is nothing in it to find.
	return folder
}

func installAdvice(kind, goos string) string {
	switch {
	case kind == Deno:
		return "install it from https://deno.com"
	case kind == Bun:
		return "install it from https://bun.sh"
	case kind == Node && goos == "darwin":
		return "install it with `brew install node`"
	case kind == Node && goos == "windows":
		return "install it with `winget install OpenJS.NodeJS.LTS`"
	case kind == Node:
		return "install it with `sudo apt-get install nodejs` or from https://nodejs.org"
	case goos == "darwin":
		return "install it with `brew install --cask google-chrome`"
	case goos == "windows":
		return "install it with `winget install Google.Chrome`"
	default:
		return "install it with `sudo apt-get install chromium` or from https://www.google.com/chrome"
	}
}
