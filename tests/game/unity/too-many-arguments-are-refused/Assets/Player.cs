using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float Sum(params float[] all) { float s = 0; foreach (var a in all) s += a; return s; }

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = Sum(0,0,0,0,0,0,0,0,0,0,0,5,5); }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
