// One seat's line to the server, which comes back by itself when it is lost.

const FIRST_WAIT = 300;
const LONGEST_WAIT = 4000;
// The server closes with this when trying again would not help, and says why.
const TURNED_AWAY = 4000;

/** Gives a function that sends a request, and says whether it could. `onTrouble` gets a text, or null once all is well. */
export function connect(link, onMessage, onTrouble) {
  let socket;
  let wait = FIRST_WAIT;
  const open = () => {
    let lastWords = null;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/seats/${link}`);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      lastWords = message.refused;
      if (message.game) {
        wait = FIRST_WAIT;
        onTrouble(null);
      }
      onMessage(message);
    };
    socket.onclose = (event) => {
      if (event.code === TURNED_AWAY) return onTrouble(lastWords);
      onTrouble("The connection is lost. The game is saved, and goes on as soon as the table is back.");
      setTimeout(open, wait);
      wait = Math.min(LONGEST_WAIT, 2 * wait);
    };
  };
  open();
  return (request) => {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(request));
    return isOpen;
  };
}
