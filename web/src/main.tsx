import { render } from "preact";
import { App } from "./shell/App";
import "./styles/all.css";

render(<App />, document.body);
