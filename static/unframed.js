// The server could not tell a link from a frame. Asked again from this page, with no Referer, it sends the real one.
if (window.top === window.self) location.replace(document.currentScript.dataset.address);
