// The tabs, in the order of their keys.
import type { FunctionComponent } from "preact";
import { text } from "../model/place";
import { capture, shelf } from "../model/shelf";
import { DebugView } from "../views/debug/Debug";
import { DiffView } from "../views/Diff";
import { ImageView } from "../views/image/Image";
import { LiveView } from "../views/live/Live";
import { MeshView } from "../views/mesh/Mesh";
import { MessagesView } from "../views/Messages";
import { OverviewView } from "../views/Overview";
import { ProfileView } from "../views/profile/Profile";
import { ResourcesView } from "../views/resources/Resources";
import { ShaderView } from "../views/shader/Shader";
import { StateView } from "../views/state/State";
import { TraceView } from "../views/Trace";

export interface View {
  name: string;
  title: string;
  key: string;
  Body: FunctionComponent;
}

const live: View = { name: "live", title: "Live", key: "l", Body: LiveView };
const ofCapture: readonly View[] = [
  { name: "image", title: "Image", key: "1", Body: ImageView },
  { name: "state", title: "State", key: "2", Body: StateView },
  { name: "mesh", title: "Mesh", key: "3", Body: MeshView },
  { name: "shader", title: "Shader", key: "4", Body: ShaderView },
  { name: "debug", title: "Debug", key: "5", Body: DebugView },
  { name: "resources", title: "Resources", key: "6", Body: ResourcesView },
  { name: "trace", title: "Trace", key: "7", Body: TraceView },
  { name: "profile", title: "Profile", key: "8", Body: ProfileView },
  { name: "messages", title: "Messages", key: "9", Body: MessagesView },
  { name: "diff", title: "Diff", key: "0", Body: DiffView },
  { name: "overview", title: "Overview", key: "v", Body: OverviewView },
];

export const views = (): View[] => [
  ...(shelf.value?.live ? [live] : []),
  ...(capture.value ? ofCapture : []),
];
export const currentView = (): View | undefined =>
  views().find(({ name }) => name === text("view")) ?? views()[0];
