//! Waits on loopback for Competitive Companion to send a problem, or each problem of a contest.
//!
//! httparse reads the request. A whole server would do worse here: tiny_http sets no limit on
//! headers, and allocates as much as a refused request claims to hold.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use grid_judge::text;

use super::companion::{self, Batch};
use super::model::{Import, MAX_BYTES};

/// One of the ports that the extension tries without being told to.
pub(crate) const DEFAULT_PORT: &str = "10043";

const MAX_HEAD_BYTES: u64 = 16 << 10;

/// Browsers open connections that they never use, and such a one holds up the next.
const IDLE_TIMEOUT: Duration = Duration::from_secs(2);

/// How long to wait for a contest's next problem. The extension sends them one after another.
const BATCH_TIMEOUT: Duration = Duration::from_secs(30);

/// Returns the problems of the first click, in the order of their arrival. Other requests are
/// refused, and the wait goes on.
pub(crate) fn receive(port: u16) -> Result<Vec<Import>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; give --listen another"))?;
    eprintln!("Listening on {}", listener.local_addr()?);
    eprintln!("Open a problem or a contest, and click Competitive Companion's button.");
    receive_batch(&listener, BATCH_TIMEOUT)
}

fn receive_batch(listener: &TcpListener, timeout: Duration) -> Result<Vec<Import>> {
    let (first, batch) = loop {
        if let Some(received) = serve(listener.accept()?.0, None)? {
            break received;
        }
    };
    let mut imports = vec![first];
    let mut deadline = Instant::now() + timeout;
    listener.set_nonblocking(true)?;
    while imports.len() < batch.size {
        if Instant::now() > deadline {
            let (count, size) = (imports.len(), batch.size);
            text::note(format!("only {count} of the contest's {size} problems arrived"));
            break;
        }
        match listener.accept() {
            Ok((stream, _)) => {
                if let Some((import, _)) = serve(stream, Some(&batch))? {
                    imports.push(import);
                    deadline = Instant::now() + timeout;
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                std::thread::sleep(Duration::from_millis(10));
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(imports)
}

/// Answers one connection, and gives its problem if it has one of the batch that is `expected`.
fn serve(mut stream: TcpStream, expected: Option<&Batch>) -> Result<Option<(Import, Batch)>> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(IDLE_TIMEOUT))?;
    if !matches!(stream.peek(&mut [0]), Ok(1)) {
        return Ok(None);
    }
    let received = read_body(&stream).and_then(|body| {
        let (import, batch) = companion::parse(&body)?;
        let belongs = expected.is_none_or(|expected| *expected == batch);
        ensure!(belongs, "it is not of the contest that is arriving");
        Ok((import, batch))
    });
    match &received {
        Ok(_) => respond(&mut stream, "200 OK", ""),
        Err(error) => {
            text::note(format!("refused a request: {}", text::visible(error.to_string())));
            respond(&mut stream, "400 Bad Request", &format!("{error}\n"));
        }
    }
    Ok(received.ok())
}

fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>> {
    let mut reader = BufReader::new(stream).take(MAX_HEAD_BYTES);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "its headers do not end");
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };

    ensure!(request.method == Some("POST"), "expected a POST");
    // Any web page can have the browser post to loopback, but it cannot hide that it is a page.
    if header("Origin").is_some_and(|origin| origin.starts_with("http") || origin == "null") {
        bail!("it comes from a web page, not from a browser extension");
    }
    let length: u64 = header("Content-Length")
        .and_then(|length| length.parse().ok())
        .context("expected a Content-Length")?;
    ensure!(length <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    if header("Expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }

    let mut body = Vec::new();
    reader.set_limit(length);
    reader.read_to_end(&mut body)?;
    ensure!(body.len() as u64 == length, "it ends after {} of {length} bytes", body.len());
    Ok(body)
}

fn respond(stream: &mut TcpStream, status: &str, body: &str) {
    let length = body.len();
    let headers =
        format!("Content-Type: text/plain\r\nContent-Length: {length}\r\nConnection: close");
    // The extension does not wait for an answer, so a closed connection is no fault.
    let _ = stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contest_that_stops_short_gives_what_has_arrived() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let body = r#"{"tests": [], "batch": {"id": "1", "size": 3}}"#;
        let mut stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        write!(stream, "POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        assert_eq!(receive_batch(&listener, Duration::from_millis(1)).unwrap().len(), 1);
    }
}
